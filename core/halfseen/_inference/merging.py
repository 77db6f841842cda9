"""One graph from two: the edges among varying columns from that within groups, and those of the
constant columns from that between groups."""

from dataclasses import replace
from typing import TypeVar

import numpy as np

from halfseen._base.names import places
from halfseen._inference.edges import marks_of
from halfseen._inference.marked_graph import MarkedGraph
from halfseen._inference.reasons import Separations
from halfseen._inference.uncertainty import MATRICES, Uncertainty
from halfseen.graphs import extension, topological_order

G = TypeVar("G", bound=MarkedGraph)


def merged(within: G | None, between: G, names: tuple[str, ...], constant: np.ndarray) -> G:
    """`within` is None where only one column varies."""
    across = constant | constant[:, None]
    outer = _widened(between, names)
    inner = outer if within is None else _widened(within, names)
    marks = np.where(across, outer.marks, inner.marks)
    if outer.kind == inner.kind == "cpdag":
        marks = marks_of(_consistent(replace(outer, marks=marks).pdag, constant, strictly=True))
    both = inner.attributes.keys() & outer.attributes.keys()
    attributes = outer.attributes | inner.attributes
    attributes |= {k: np.where(across, outer.attributes[k], inner.attributes[k]) for k in both}
    masks = [
        np.zeros_like(across) if g.untestable is None else g.untestable for g in (outer, inner)
    ]
    return replace(
        inner,
        marks=marks,
        kind="pattern" if outer.kind == "pattern" else inner.kind,
        attributes=attributes,
        untestable=np.where(across, *masks),
        separations=_separations(inner.separations, outer.separations, across),
        uncertainty=_uncertainty(inner.uncertainty, outer.uncertainty, constant),
        notes=tuple(dict.fromkeys((*inner.notes, *outer.notes))),
        reasons=replace(inner.reasons, pairs=outer.reasons.pairs | inner.reasons.pairs),
    )


def _widened(graph: G, names: tuple[str, ...]) -> G:
    """Over all the names, with nothing said of the others."""
    own = places(graph.names, names)

    def wide(matrix: np.ndarray, elsewhere: int = 0) -> np.ndarray:
        whole = np.full((len(names),) * 2, elsewhere, matrix.dtype)
        whole[np.ix_(own, own)] = matrix
        return whole

    if (found := graph.separations) is not None:
        found = Separations(wide(found.index, -1), np.r_[own, -1][found.sets], found.p_values)
    if (sure := graph.uncertainty) is not None:
        graphs = np.c_[sure.graphs[:, 0], own[sure.graphs[:, 1:]]].astype(np.int32)
        matrices = {name: wide(getattr(sure, name)) for name in MATRICES}
        sure = Uncertainty(graphs=graphs, count=sure.count, **matrices)
    return replace(
        graph,
        names=names,
        marks=wide(graph.marks),
        attributes={key: wide(matrix) for key, matrix in graph.attributes.items()},
        untestable=None if graph.untestable is None else wide(graph.untestable),
        separations=found,
        uncertainty=sure,
    )


def _consistent(pdag: np.ndarray, constant: np.ndarray, strictly: bool) -> np.ndarray:
    """The two levels may disagree on an order. Then the arrows into constant columns give way."""
    into = np.outer(~constant, constant)
    if not (pdag & into).any():
        return pdag
    if topological_order(pdag & ~pdag.T) is None:
        pdag = pdag | (pdag & into).T
    if strictly and extension(pdag, constant | constant[:, None]) is None:
        pdag = (pdag | (pdag & into).T) & ~into
    return pdag


def _separations(
    inner: Separations | None, outer: Separations | None, across: np.ndarray
) -> Separations | None:
    if inner is None or outer is None:
        return None
    width = max(inner.sets.shape[1], outer.sets.shape[1])
    sets = [
        np.pad(s.sets, ((0, 0), (0, width - s.sets.shape[1])), constant_values=-1)
        for s in (inner, outer)
    ]
    index = np.where(across, outer.index + len(inner.sets) * (outer.index >= 0), inner.index)
    return Separations(index, np.vstack(sets), np.r_[inner.p_values, outer.p_values])


def _uncertainty(
    inner: Uncertainty | None, outer: Uncertainty | None, constant: np.ndarray
) -> Uncertainty | None:
    if inner is None or outer is None:
        return None
    across, graphs = constant | constant[:, None], []
    for number, pair in enumerate(zip(outer.pdags(), inner.pdags(), strict=False)):
        arcs = np.argwhere(_consistent(np.where(across, *pair), constant, strictly=False))
        graphs.append(np.c_[np.full(len(arcs), number), arcs])
    matrices = {m: np.where(across, getattr(outer, m), getattr(inner, m)) for m in MATRICES}
    return Uncertainty(graphs=np.vstack(graphs).astype(np.int32), count=len(graphs), **matrices)
