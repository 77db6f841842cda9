"""Neighbours, triples and ancestry."""

import numpy as np

from halfseen._base.errors import HalfseenError

_MOST_TRIPLES = 30_000_000  # about 2 GB while they are listed


def edge_list(matrix: np.ndarray) -> np.ndarray:
    """The true entries of a boolean matrix as rows (i, j): `np.argwhere`, but quick if sparse."""
    cells = matrix.ravel().nonzero()[0]
    pairs = np.empty((len(cells), 2), np.int64)
    pairs[:, 0] = rows = cells // matrix.shape[1]
    pairs[:, 1] = cells - rows * matrix.shape[1]
    return pairs


def neighbours(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`starts` and `members`: row i is true in the columns `members[starts[i]:starts[i + 1]]`."""
    rows, members = edge_list(matrix).T.copy()
    return np.searchsorted(rows, np.arange(len(matrix) + 1)), members


def apart_pairs(graph: np.ndarray, unknown: np.ndarray | None = None) -> np.ndarray:
    """The pairs of distinct variables that are known to have no edge."""
    apart: np.ndarray = np.ascontiguousarray(~(graph | graph.T))
    np.fill_diagonal(apart, False)
    return apart if unknown is None else apart & ~unknown


def unshielded(graph: np.ndarray, apart: np.ndarray) -> np.ndarray:
    """The rows (a, b, c), a < c, with graph[a, b], graph[c, b] and apart[a, c], sorted by b.

    In a skeleton these are the unshielded triples, and in a DAG the unshielded colliders.
    """
    middle, end = edge_list(graph.T).T
    entry = np.arange(len(end))
    later = np.searchsorted(middle, middle, side="right") - entry - 1
    if later.sum() > _MOST_TRIPLES:
        raise HalfseenError(
            f"The graph is too dense to orient: its edges meet in {later.sum():,} pairs. Use "
            "fewer variables or a stricter search, such as a lower `alpha` and no `depth`."
        )
    first = np.repeat(entry, later)
    second = np.arange(len(first)) + np.repeat(entry + 1 - (np.cumsum(later) - later), later)
    keep = apart[end[first], end[second]]
    first, second = first[keep], second[keep]
    return np.column_stack([end[first], middle[first], end[second]])


def topological_order(dag: np.ndarray) -> np.ndarray | None:
    """The variable numbers with every cause before its effects, or None if there is a cycle."""
    dag = np.asarray(dag, dtype=bool)
    waiting = dag.sum(axis=0)
    order: list[int] = []
    while len(ready := np.flatnonzero(waiting == 0)):
        order += ready.tolist()
        waiting -= dag[ready].sum(axis=0)
        waiting[ready] = -1
    return np.array(order, dtype=np.int64) if len(order) == len(dag) else None


def ancestors(dag: np.ndarray) -> np.ndarray:
    """[i, j] says whether a directed path of one edge or more leads from i to j."""
    reach = np.array(dag, dtype=bool)
    for k in range(len(reach)):
        reach[reach[:, k]] |= reach[k]
    return reach
