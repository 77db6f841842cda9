"""The edge table, and the class of DAGs that a graph stands for."""

import numpy as np
import pandas as pd

from halfseen._base.errors import HalfseenError
from halfseen._base.names import canonical
from halfseen._inference.marked_graph import MarkedGraph
from halfseen._inference.strength import COLUMNS, strengths
from halfseen.graphs import ARROW, CIRCLE, TAIL, extension, meek
from halfseen.linalg import square

ENDS = {
    "directed": (TAIL, ARROW),
    "undirected": (TAIL, TAIL),
    "bidirected": (ARROW, ARROW),
    "partially-directed": (CIRCLE, ARROW),
    "nondirected": (CIRCLE, CIRCLE),
}
"""Each type of edge, with its marks at the source and at the target."""
_TYPES = {ends: name for name, ends in ENDS.items()}


def by_name(graph: MarkedGraph, chosen: np.ndarray) -> list[int]:
    """The numbers of the variables in the mask `chosen`, in an order free of the column order."""
    return [graph.number(name) for name in canonical(graph.names[k] for k in chosen.nonzero()[0])]


def name_order(graph: MarkedGraph) -> np.ndarray:
    """All the variables' numbers, in that order."""
    return np.array(by_name(graph, np.ones(len(graph.names), dtype=bool)))


def parents(graph: MarkedGraph, j: int) -> np.ndarray:
    """The mask of variables whose edge points at j, and not back."""
    return (graph.marks[:, j] == ARROW) & (graph.marks[j] != ARROW)


def held_fixed(graph: MarkedGraph, source: int, target: int) -> list[int]:
    """What an edge's partial correlation is conditioned on.

    That is the target's other parents, or those of both ends if the edge points neither way. In a
    CPDAG, they are all of the child's other parents in some DAG of the class.
    """
    given = parents(graph, target)
    if graph.marks[source, target] == graph.marks[target, source]:
        given |= parents(graph, source)
    given[[source, target]] = False
    return by_name(graph, given)


def edge_table(graph: MarkedGraph) -> pd.DataFrame:
    """One row for each edge, sorted by name. A symmetric edge starts at its first name."""
    marks, names = graph.marks, np.array(graph.names, dtype=object)
    order = name_order(graph)
    first, second = marks[np.ix_(order, order)].nonzero()
    source, target = order[first], order[second]
    start, end = marks[target, source], marks[source, target]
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


def equivalence_class(graph: MarkedGraph, purpose: str) -> np.ndarray:
    """The maximally oriented PDAG of a graph that stands for a set of DAGs; refuse any other."""
    if graph.kind == "pag":
        raise HalfseenError(
            f"`{purpose}` cannot serve a PAG: it assumes that there is no hidden common cause. If "
            "you can assume that, use a search that returns a CPDAG, such as the default."
        )
    if has_bidirected(graph.marks) or extension(graph.pdag, graph.constraints.absent) is None:
        raise HalfseenError(
            f"`{purpose}` needs a CPDAG, but no DAG fits this graph: its directions conflict. "
            "Have the search resolve its conflicts, or give `Graph.from_edges` a graph of your own."
        )
    return meek(graph.pdag, graph.constraints.absent)


def has_bidirected(marks: np.ndarray) -> bool:
    return bool(((marks == ARROW) & (marks.T == ARROW)).any())


def one_dag(graph: MarkedGraph) -> np.ndarray:
    """A DAG of the class, the same for any column order."""
    order, pdag = name_order(graph), equivalence_class(graph, "to_dag")
    dag = extension(square(pdag, order), square(graph.constraints.absent, order))
    return square(np.asarray(dag), order.argsort())


def marks_of(pdag: np.ndarray) -> np.ndarray:
    """The marks of a boolean matrix in which [i, j] alone is i -> j, and with [j, i] is i - j."""
    pdag = np.asarray(pdag, dtype=bool)
    return pdag.T * np.int8(TAIL) + (pdag & ~pdag.T) * np.int8(ARROW)
