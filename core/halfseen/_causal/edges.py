"""The edge table, and the way back from a list of edges to a graph."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from halfseen._causal.strength import COLUMNS, strengths
from halfseen._errors import HalfseenError, listing, unknown
from halfseen._pipeline.order import canonical
from halfseen._results.estimate import Estimate
from halfseen._results.graph import Graph
from halfseen.graphs import ARROW, CIRCLE, TAIL, extension, meek

ENDS = {
    "directed": (TAIL, ARROW),
    "undirected": (TAIL, TAIL),
    "bidirected": (ARROW, ARROW),
    "partially-directed": (CIRCLE, ARROW),
    "nondirected": (CIRCLE, CIRCLE),
}
"""Each type of edge, with its marks at the source and at the target."""
_TYPES = {ends: name for name, ends in ENDS.items()}


def by_name(graph: Graph, chosen: np.ndarray) -> list[int]:
    """The numbers of the variables in the mask `chosen`, in an order free of the column order."""
    return [graph.number(name) for name in canonical(graph.names[k] for k in chosen.nonzero()[0])]


def name_order(graph: Graph) -> np.ndarray:
    """All the variables' numbers, in that order."""
    return np.array(by_name(graph, np.ones(len(graph.names), dtype=bool)))


def parents(graph: Graph, j: int) -> np.ndarray:
    """The mask of variables whose edge points at j, and not back."""
    return (graph.marks[:, j] == ARROW) & (graph.marks[j] != ARROW)


def held_fixed(graph: Graph, source: int, target: int) -> list[int]:
    """What an edge's partial correlation is conditioned on.

    That is the target's other parents, or those of both ends if the edge points neither way. In a
    CPDAG, they are all of the child's other parents in some DAG of the class.
    """
    given = parents(graph, target)
    if graph.marks[source, target] == graph.marks[target, source]:
        given |= parents(graph, source)
    given[[source, target]] = False
    return by_name(graph, given)


def table(graph: Graph) -> pd.DataFrame:
    """One row for each edge, sorted by name. A symmetric edge starts at its first name."""
    marks, names = graph.marks, np.array(graph.names, dtype=object)
    order = name_order(graph)
    first, second = marks[np.ix_(order, order)].nonzero()
    source, target = order[first], order[second]
    start, end = marks[target, source], marks[source, target]
    if ((start == 0) | (start == TAIL) & (end == CIRCLE)).any():
        raise HalfseenError(f"The search returned an edge that is none of {listing(ENDS)}.")
    listed = np.where(start == end, first < second, end == ARROW)
    source, target = source[listed], target[listed]
    pairs = list(zip(source.tolist(), target.tolist(), strict=True))
    text = {
        "source": names[source],
        "target": names[target],
        "type": [_TYPES[marks[j, i], marks[i, j]] for i, j in pairs],
    }
    numbers = strengths(graph.estimate, [(i, j, *held_fixed(graph, i, j)) for i, j in pairs])
    return pd.DataFrame(
        {key: pd.Series(column, dtype=str) for key, column in text.items()}
        | dict(zip(COLUMNS, numbers.T, strict=True))
        | {key: matrix[source, target] for key, matrix in graph.attributes.items()}
    )


def equivalence_class(graph: Graph, purpose: str) -> np.ndarray:
    """The maximally oriented PDAG of a graph that stands for a set of DAGs; refuse any other."""
    if graph.kind == "pag":
        raise HalfseenError(
            f"`{purpose}` cannot serve a PAG, as `fci` returns: it assumes that there is no hidden "
            "common cause. If you can assume that, use the search 'order' or 'pc'."
        )
    if _bidirected(graph.marks) or extension(graph.pdag, graph.constraints.absent) is None:
        raise HalfseenError(
            f"`{purpose}` needs a CPDAG, but no DAG fits this graph: its directions conflict. "
            "Search with conflicts='resolve', or give `Graph.from_edges` a graph of your own."
        )
    return meek(graph.pdag, graph.constraints.absent)


def _bidirected(marks: np.ndarray) -> bool:
    return bool(((marks == ARROW) & (marks.T == ARROW)).any())


def given_graph(edges: Any, estimate: Estimate) -> Graph:
    """See `Graph.from_edges`."""
    if not isinstance(estimate, Estimate):
        raise HalfseenError("A graph of your own needs an Estimate: pass `correlate(data)`.")
    marks = np.zeros((len(estimate.names),) * 2, dtype=np.int8)
    graph = Graph(estimate.names, marks, diagnostics={"given": True}, estimate=estimate)
    for source, target, kind in _rows(edges):
        i, j = graph.pair(source, target)
        if kind not in ENDS:
            raise unknown("type of edge", kind, ENDS)
        if marks[i, j] and (marks[j, i], marks[i, j]) != ENDS[kind]:
            raise HalfseenError(
                f"{source!r} and {target!r} are joined twice, in different ways. Give one edge; "
                "its type may be 'undirected'."
            )
        marks[j, i], marks[i, j] = ENDS[kind]
    if (marks == CIRCLE).any() or _bidirected(marks):
        return replace(graph, kind="pag")
    if extension(graph.pdag) is None:
        raise HalfseenError(
            "No DAG fits these edges: they hold a directed cycle, or every way of directing the "
            "undirected ones makes a cycle or a new collider. Remove an edge, or direct it."
        )
    return replace(graph, marks=Graph.from_pdag(graph.names, meek(graph.pdag)).marks)


def _rows(edges: Any) -> Iterator[tuple[Any, Any, str]]:
    if isinstance(edges, pd.DataFrame):
        if not {"source", "target"} <= set(edges.columns):
            raise HalfseenError("A table of edges needs the columns 'source' and 'target'.")
        edges = edges.filter(["source", "target", "type"]).to_numpy().tolist()
    elif hasattr(edges, "is_directed"):  # a networkx graph
        edges = edges.edges(
            data="type", default="directed" if edges.is_directed() else "undirected"
        )
    for edge in edges if np.iterable(edges) and not isinstance(edges, str) else [edges]:
        if not isinstance(edge, tuple | list | np.ndarray) or len(edge) not in (2, 3):
            raise HalfseenError(
                f"An edge cannot be {edge!r}: give (source, target) or (source, target, type)."
            )
        yield edge[0], edge[1], edge[2] if len(edge) == 3 else "directed"
