"""From a partly directed graph to a DAG, by taking away one sink at a time.

Dor and Tarsi (1992), A simple algorithm to construct a consistent extension of a partially
oriented graph. Where no sink is free of new colliders, the cheapest one is taken.
"""

import numpy as np

from halfseen._base.kernel import kernel
from halfseen.graphs._basics import apart_pairs, neighbours, unshielded
from halfseen.graphs._meek import essential


def extension(pdag: np.ndarray, unknown: np.ndarray | None = None) -> np.ndarray | None:
    """A DAG with the edges, arrows and unshielded colliders of `pdag`, or None if there is none.

    A pair marked in `unknown` may become the two ends of a collider.
    """
    pdag = np.asarray(pdag, dtype=bool)
    triples = unshielded(pdag | pdag.T, apart_pairs(pdag, unknown))
    dag = cheapest_extension(pdag, triples, np.ones(len(triples)))
    if dag is None:
        return None
    a, b, c = triples.T
    return None if (dag[a, b] & dag[c, b] & (pdag[b, a] | pdag[b, c])).any() else dag


def is_cpdag(pdag: np.ndarray) -> bool:
    """Whether `pdag` is the essential graph of some DAG."""
    dag = extension(pdag)
    return dag is not None and np.array_equal(essential(dag), pdag)


def cheapest_extension(
    pdag: np.ndarray, triples: np.ndarray, costs: np.ndarray
) -> np.ndarray | None:
    """A DAG with the edges and arrows of `pdag`, or None if the arrows form a cycle.

    Making a new collider of one of the `triples` (rows a, b, c, sorted by b) has a positive cost.
    The total is zero whenever it can be; otherwise it is kept low greedily.
    """
    p = len(pdag)
    a, b, c = triples.T
    new = pdag[b, a] | pdag[b, c]
    first = np.searchsorted(b[new], np.arange(p + 1))
    arrows = np.ascontiguousarray(pdag & ~pdag.T)
    price = np.bincount(b[new], costs[new], p).astype(float)
    children = np.count_nonzero(arrows, axis=1)
    rank = np.full(p, -1)
    starts, members = neighbours(pdag | pdag.T)
    if not _peel(arrows, starts, members, first, triples[new], costs[new], price, children, rank):
        return None
    return pdag & (rank[:, None] < rank)


@kernel
def _peel(
    arrows: np.ndarray,
    starts: np.ndarray,
    members: np.ndarray,
    first: np.ndarray,
    triples: np.ndarray,
    costs: np.ndarray,
    price: np.ndarray,
    children: np.ndarray,
    rank: np.ndarray,
) -> bool:
    p = len(rank)
    for place in range(p - 1, -1, -1):
        sink, lowest = -1, np.inf
        for v in range(p - 1, -1, -1):
            if rank[v] < 0 and children[v] == 0 and price[v] < lowest:
                sink, lowest = v, price[v]
                if lowest == 0:
                    break
        if sink < 0:
            return False
        rank[sink] = place
        for i in range(starts[sink], starts[sink + 1]):
            v = members[i]
            if rank[v] < 0:
                children[v] -= arrows[v, sink]
                price[v] = 0
                for t in range(first[v], first[v + 1]):
                    if rank[triples[t, 0]] < 0 and rank[triples[t, 2]] < 0:
                        price[v] += costs[t]
    return True
