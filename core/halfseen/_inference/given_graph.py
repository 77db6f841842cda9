"""From a user's own list of edges to the marks of a graph."""

from collections.abc import Iterator
from typing import Any, Literal

import numpy as np
import pandas as pd

from halfseen._base.errors import HalfseenError, refuse_unknown
from halfseen._data.design import lag_of
from halfseen._data.estimate import Estimate
from halfseen._inference.edges import ENDS, has_bidirected, marks_of
from halfseen._inference.marked_graph import MarkedGraph
from halfseen.graphs import CIRCLE, extension, meek


def given_marks(edges: Any, estimate: Estimate) -> tuple[np.ndarray, Literal["cpdag", "pag"]]:
    """See `Graph.from_edges`."""
    if not isinstance(estimate, Estimate):
        raise HalfseenError("A graph of your own needs an Estimate: pass `correlate(data)`.")
    marks = np.zeros((len(estimate.names),) * 2, dtype=np.int8)
    graph = MarkedGraph(estimate.names, marks, estimate=estimate)
    for source, target, kind in _rows(edges):
        i, j = graph.pair(source, target)
        refuse_unknown("type of edge", [kind], ENDS)
        if marks[i, j] and (marks[j, i], marks[i, j]) != ENDS[kind]:
            raise HalfseenError(
                f"{source!r} and {target!r} are joined twice, in different ways. Give one edge; "
                "its type may be 'undirected'."
            )
        marks[j, i], marks[i, j] = ENDS[kind]
    if (marks == CIRCLE).any() or has_bidirected(marks):
        return marks, "pag"
    past, constant = graph.design.past(graph.names), graph.design.of_groups(graph.names)
    apart = np.outer(past, past) | constant | constant[:, None]  # these pairs direct nothing
    if extension(graph.pdag, graph.unknown & apart) is None:
        raise HalfseenError(
            "No DAG fits these edges: they hold a directed cycle, or every way of directing the "
            "undirected ones makes a cycle or a new collider. Remove an edge, or direct it. Of a "
            "graph that was found, start from `best.edges`."
        )
    return marks_of(meek(graph.pdag, graph.unknown & apart)), "cpdag"


def _rows(edges: Any) -> Iterator[tuple[Any, Any, str]]:
    if isinstance(edges, pd.DataFrame):
        if not {"source", "target"} <= set(edges.columns):
            raise HalfseenError("A table of edges needs the columns 'source' and 'target'.")
        if "lag" in edges:
            edges = edges.assign(
                source=edges["source"].mask(edges["lag"] == 1, edges["source"].map(lag_of))
            )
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
