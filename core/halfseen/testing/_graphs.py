"""Checks for searches. Every call is also checked against its constraints."""

from typing import Any

import numpy as np

from halfseen import graphs
from halfseen.graphs import ARROW, Constraints
from halfseen.testing import _samples as samples
from halfseen.testing._trials import may_refuse, require, run, search_input


def gives_a_valid_graph(method: Any) -> None:
    graph = run(method)
    valid = graph.kind != "cpdag" or graphs.is_cpdag(graph.pdag)
    require(valid, "The graph is not a CPDAG. Use `halfseen.graphs.essential`, or kind='pattern'.")


def finds_a_simple_graph(method: Any) -> None:
    marks, dag = _search(method), samples.dag()
    require(((marks != 0) == (dag | dag.T)).all(), "In 3,000 rows it misses or adds an edge.")
    require(not (marks.T[dag] == ARROW).any(), "An arrowhead points at a cause.")


def obeys_banned_directions(method: Any) -> None:
    known = Constraints.none(len(samples.dag()))
    known.banned[0, 2] = known.banned[4, 5] = True  # the first goes against the data
    with may_refuse():
        _search(method, known)


def keeps_required_edges(method: Any) -> None:
    known = Constraints.none(len(samples.dag()))
    known.required[3, 6] = known.required[5, 4] = True  # the data have no sign of the first
    known.banned[:] = known.required.T
    with may_refuse():
        _search(method, known)


def leaves_absent_pairs_apart(method: Any) -> None:
    """No refusal here: the pipeline makes every untestable pair absent."""
    known = Constraints.none(len(samples.dag()))
    known.absent[2, 3] = known.absent[3, 2] = True
    _search(method, known)


def _search(method: Any, known: Constraints | None = None) -> np.ndarray:
    return run(method, search_input(method, samples.chain_estimate(), known)).marks


CHECKS = {
    "search": (
        gives_a_valid_graph,
        finds_a_simple_graph,
        obeys_banned_directions,
        keeps_required_edges,
        leaves_absent_pairs_apart,
    )
}
