"""The contract of a search for a causal graph."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
import pandas as pd

from halfseen._base.context import Context
from halfseen._base.errors import listing, require
from halfseen._data.estimate import Estimate
from halfseen._inference import uncertainty
from halfseen._inference.reasons import EdgeColumn, Reasons, Separations
from halfseen._inference.strength import COLUMNS
from halfseen._inference.uncertainty import Uncertainty
from halfseen._kinds.method import Method, blame, is_mask, returned
from halfseen._kinds.queries import Batch
from halfseen._kinds.score import BoundScore, ScoreInput
from halfseen._results.graph import Graph
from halfseen.graphs import ARROW, CIRCLE, TAIL, Constraints, edge_list, topological_order


@dataclass(frozen=True)
class SearchInput:
    """What a search works from. `test` is None unless the search `uses_test`.

    `score` is None unless it `uses_score`. It binds the chosen score: `score(given, context)`.
    Without `weighing`, nobody will read the graph's `uncertainty`.
    """

    estimate: Estimate
    constraints: Constraints
    test: Batch | None = None
    score: Callable[[ScoreInput, Context], BoundScore] | None = None
    weighing: bool = True


class Search(Method):
    """Finds a causal graph."""

    kind = "search"
    uses_test: ClassVar[bool] = True
    uses_score: ClassVar[bool] = False
    reasons: ClassVar[Reasons] = Reasons()
    """What `explain` and the report may say of its graphs, unless a graph brings its own."""

    @abstractmethod
    def search(self, given: SearchInput, context: Context) -> Graph:
        """Return a graph that obeys `given.constraints`; see `Graph.from_pdag`."""


def run_search(search: Search, given: SearchInput, context: Context) -> Graph:
    with blame(search):
        graph = returned(search.search(given, context), Graph)
        _check_form(graph, given.estimate.names)
        _check_edges(graph, given.constraints)
        if graph.reasons == Reasons():
            graph = replace(graph, reasons=search.reasons)
        _check_reasons(graph)
        _check_uncertainty(graph)
    return graph


def _check_reasons(graph: Graph) -> None:
    reasons = graph.reasons
    require(
        isinstance(reasons, Reasons)
        and reasons.basis in (None, "tests", "score", "given")
        and isinstance(reasons.columns, tuple | list)
        and all(isinstance(column, EdgeColumn) for column in reasons.columns)
        and all(
            isinstance(p, tuple) and [isinstance(n, str) for n in p] == [True] * 2
            for p in reasons.pairs
        ),
        "`reasons` that are no Reasons with a known basis, EdgeColumns and pairs of names",
    )
    for column in (c for c in reasons.columns if c.name in graph.attributes):
        values = graph.attributes[column.name][graph.marks != 0]
        try:
            for value in values[~pd.isna(values)][:1]:
                column.says.format(value)
        except (LookupError, TypeError, ValueError):
            require(False, f"a column {column.name!r} whose `says` cannot take its value as {{}}")


def _check_uncertainty(graph: Graph) -> None:
    sure, p = graph.uncertainty, len(graph.names)
    require(graph.best_marks is None, "`best_marks`, which are the pipeline's to set")
    if sure is None:
        return
    require(isinstance(sure, Uncertainty), "an `uncertainty` that is no Uncertainty")
    require(graph.kind == "cpdag", f"an `uncertainty` for a {graph.kind}, not a cpdag")
    joined, arrows, graphs = sure.probability, sure.direction, sure.graphs
    require(
        all(isinstance(m, np.ndarray) and m.shape == (p, p) for m in (joined, arrows))
        and np.allclose(joined, joined.T)
        and bool(((arrows >= 0) & (arrows + arrows.T <= joined + 1e-9) & (joined <= 1)).all()),
        "probabilities that are not from 0 to 1, with a pair's directions adding up to no more",
    )
    require(
        is_mask(sure.hidden, p) and is_mask(sure.disputed, p),
        "`hidden` or `disputed` that is not a boolean for each pair",
    )
    require(
        isinstance(graphs, np.ndarray)
        and isinstance(sure.count, int)
        and (graphs.dtype.kind, graphs.shape[1:]) == ("i", (3,))
        and bool(((graphs >= 0) & (graphs < (sure.count, p, p))).all()),
        "plausible `graphs` that are not rows of a graph's number and two variables'",
    )


def _check_form(graph: Graph, names: tuple[str, ...]) -> None:
    require(tuple(graph.names) == names, "variables that are not the estimate's, in its order")
    require(graph.kind in ("cpdag", "pag", "pattern"), f"a graph of the kind {graph.kind!r}")
    require(isinstance(graph.attributes, dict), "`attributes` that are no dict")
    require(
        isinstance(graph.separations, Separations | None), "`separations` that are no Separations"
    )
    require(
        graph.untestable is None or is_mask(graph.untestable, len(names)),
        "`untestable` that is not a boolean for each pair",
    )
    for name, matrix in {"marks": graph.marks, **graph.attributes}.items():
        fits = isinstance(matrix, np.ndarray) and matrix.shape == (len(names),) * 2
        require(fits, f"`{name}` that is not an array with a row and a column for each variable")
    taken = graph.attributes.keys() & {"source", "target", "type", *COLUMNS}
    if graph.uncertainty is not None:
        taken |= graph.attributes.keys() & {*uncertainty.COLUMNS}
    require(not taken, f"an attribute {listing(taken)}, which the edge table has already")


def _check_edges(graph: Graph, known: Constraints) -> None:
    i, j = edge_list(graph.marks != 0).T
    start, end = graph.marks[j, i], graph.marks[i, j]

    def refuse(wrong: np.ndarray, what: str) -> None:
        for k in np.flatnonzero(wrong)[:1]:
            require(False, what.format(repr(graph.names[i[k]]), repr(graph.names[j[k]])))

    circle = (graph.kind == "pag") & (end == CIRCLE) & (start != TAIL)
    valid = (i != j) & (start != 0) & (circle | (end == TAIL) | (end == ARROW))
    refuse(~valid, f"an edge between {{}} and {{}} of no type that a {graph.kind} has")
    refuse(known.absent[i, j], "an edge between {} and {}, which `constraints.absent` rules out")
    against = known.banned[i, j] & (start == TAIL)
    refuse(against, "an edge that may run from {} to {}, against the knowledge")
    arrows = (start == TAIL) & (end == ARROW)
    directed = np.zeros(graph.marks.shape, bool)
    directed[i[arrows], j[arrows]] = True
    for a, b in edge_list(known.required > directed)[:1]:
        edge = f"{graph.names[a]!r} -> {graph.names[b]!r}"
        require(False, f"a graph without the required edge {edge}")
    if graph.kind == "cpdag":
        refuse((start == ARROW) & (end == ARROW), "two arrowheads between {} and {} in a cpdag")
    if graph.kind != "pattern":
        require(topological_order(directed) is not None, "a graph with a directed cycle")
