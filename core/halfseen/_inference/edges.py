"""The edge table, and the class of DAGs that a graph stands for."""

from typing import Any

import numpy as np
import pandas as pd

from halfseen._base.errors import HalfseenError
from halfseen._base.names import canonical
from halfseen._inference import uncertainty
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
    """What an edge's partial correlation is conditioned on, in the best graph.

    That is the target's other parents, or those of both ends if the edge points neither way. In a
    CPDAG, they are all of the child's other parents in some DAG of the class.
    """
    graph = graph.best
    if graph.marks[target, source] == ARROW != graph.marks[source, target]:
        source, target = target, source
    given = parents(graph, target)
    if graph.marks[source, target] == graph.marks[target, source]:
        given |= parents(graph, source)
    given[[source, target]] = False
    return by_name(graph, given)


def edge_table(graph: MarkedGraph) -> pd.DataFrame:
    """One row for each edge, sorted by name."""
    marks, ends = graph.marks, _listed(graph, graph.marks != 0)
    pairs = list(zip(*(end.tolist() for end in ends), strict=True))
    types = pd.Series([_TYPES[marks[j, i], marks[i, j]] for i, j in pairs], dtype=str)
    numbers = strengths(graph.estimate, [(i, j, *held_fixed(graph, i, j)) for i, j in pairs])
    own = {}
    if (sure := graph.uncertainty) is not None:
        matrices = sure.probability, sure.direction, sure.hidden
        own = dict(zip(uncertainty.COLUMNS, matrices, strict=True))
    return pd.DataFrame(
        _named(graph, ends)
        | {"type": types}
        | dict(zip(COLUMNS, numbers.T, strict=True))
        | {key: matrix[ends] for key, matrix in (own | graph.attributes).items()}
    )


def pair_table(graph: MarkedGraph) -> pd.DataFrame:
    """One row for each edge and each near miss, the likeliest first."""
    joined, sure = graph.marks != 0, graph.uncertainty
    probability = direction = np.full(joined.shape, np.nan)
    if sure is not None:
        probability, direction = sure.probability, sure.direction
    ends = _listed(graph, joined | (probability >= uncertainty.LISTED))
    columns = {
        "probability": probability[ends],
        "direction_probability": direction[ends],
        "reverse_probability": direction.T[ends],
        "in_graph": joined[ends],
    }
    table = pd.DataFrame(_named(graph, ends) | columns)
    return table.sort_values("probability", ascending=False, kind="stable", ignore_index=True)


def with_lag(graph: MarkedGraph, table: pd.DataFrame) -> pd.DataFrame:
    """Where the rows have times: each lag under its variable's name, and a last column `lag`."""
    if graph.design.time is None:
        return table.copy()
    lagged, ends = graph.design.lagged, table[["source", "target"]]
    return table.assign(**ends.replace(lagged), lag=ends.isin([*lagged]).any(axis=1).astype(int))


def _listed(graph: MarkedGraph, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The source and target of each chosen pair. A symmetric one starts at its first name."""
    order = name_order(graph)
    first, second = square(chosen, order).nonzero()
    source, target = order[first], order[second]
    start, end = graph.marks[target, source], graph.marks[source, target]
    past = graph.design.past(graph.names)
    forward = np.where(past[source] == past[target], first < second, past[source])
    listed = np.where(start == end, forward, end == ARROW)
    return source[listed], target[listed]


def _named(graph: MarkedGraph, ends: tuple[np.ndarray, np.ndarray]) -> dict[str, Any]:
    source, target = (pd.Series(np.array(graph.names, dtype=object)[e], dtype=str) for e in ends)
    return {"source": source, "target": target}


def equivalence_class(graph: MarkedGraph, purpose: str) -> np.ndarray:
    """The maximally oriented PDAG of the best graph, if that stands for a set of DAGs."""
    graph = graph.best
    if graph.kind == "pag":
        raise HalfseenError(
            f"`{purpose}` cannot serve a PAG: it assumes that there is no hidden common cause. If "
            "you can assume that, use a search that returns a CPDAG, such as the default."
        )
    if has_bidirected(graph.marks) or extension(graph.pdag, graph.unknown) is None:
        raise HalfseenError(
            f"`{purpose}` needs a CPDAG, but no DAG fits this graph: its directions conflict. "
            "Have the search resolve its conflicts, or give `Graph.from_edges` a graph of your own."
        )
    return meek(graph.pdag, graph.unknown)


def has_bidirected(marks: np.ndarray) -> bool:
    return bool(((marks == ARROW) & (marks.T == ARROW)).any())


def one_dag(graph: MarkedGraph) -> np.ndarray:
    """A DAG of the class, the same for any column order."""
    order, pdag = name_order(graph), equivalence_class(graph, "to_dag")
    dag = extension(square(pdag, order), square(graph.unknown, order))
    return square(np.asarray(dag), order.argsort())


def marks_of(pdag: np.ndarray) -> np.ndarray:
    """The marks of a boolean matrix in which [i, j] alone is i -> j, and with [j, i] is i - j."""
    pdag = np.asarray(pdag, dtype=bool)
    return pdag.T * np.int8(TAIL) + (pdag & ~pdag.T) * np.int8(ARROW)
