"""Meek's rules, and the essential graph of a DAG. Each rule turns a - b into a -> b:

    1. c -> a, with c and b apart
    2. a -> c -> b
    3. a - c -> b and a - d -> b, with c and d apart
    4. a - c -> d -> b, with d adjacent to a, and c and b apart

Meek (1995), Causal inference and causal explanation with background knowledge, UAI 11.
"""

from collections.abc import Sequence

import numpy as np

from halfseen._base.kernel import kernel
from halfseen.graphs._basics import apart_pairs, edge_list, neighbours, unshielded
from halfseen.graphs._constraints import Constraints


def essential(
    dag: np.ndarray, constraints: Constraints | None = None, unknown: np.ndarray | None = None
) -> np.ndarray:
    """The CPDAG of `dag`, maximally oriented by the `constraints`, which the DAG must obey.

    `unknown` (symmetric) marks pairs that lack an edge for want of evidence, such as an
    estimate's untestable pairs. They count as neither apart nor adjacent, and so orient nothing.
    """
    dag = np.asarray(dag, dtype=bool)
    apart = apart_pairs(dag, unknown)
    pdag = dag | dag.T
    a, b, c = unshielded(dag, apart).T
    pdag[b, a] = pdag[b, c] = False
    if constraints is not None:
        pdag &= dag | ~(constraints.banned | constraints.required.T)
    return propagate(pdag, apart)


def meek(pdag: np.ndarray, unknown: np.ndarray | None = None) -> np.ndarray:
    """Apply the four rules until none fits. An edge that they pull both ways stays undirected."""
    pdag = np.asarray(pdag, dtype=bool)
    closed = propagate(pdag, apart_pairs(pdag, unknown))
    return closed | (pdag & ~(closed | closed.T))


def propagate(
    pdag: np.ndarray,
    apart: np.ndarray,
    ambiguous: np.ndarray | None = None,
    rules: Sequence[int] = (1, 2, 3, 4),
) -> np.ndarray:
    """Apply each rule to all edges at once, in turn, until nothing changes.

    An edge that a rule pulls both ways loses both its entries: it is bidirected. No rule takes
    one of the `ambiguous` triples (rows a, b, c with a < c) for a non-collider.
    """
    pdag = np.array(pdag, dtype=bool, order="C")
    p = len(pdag)
    doubts = np.empty(0, np.int64) if ambiguous is None else np.sort(ambiguous @ [p * p, p, 1])
    starts, members = neighbours(pdag | pdag.T)
    edges = edge_list(pdag & pdag.T)
    while len(edges):
        for rule in rules:
            implied = np.zeros(len(edges), dtype=bool)
            _apply(rule, edges, pdag, apart, starts, members, doubts, implied)
            pdag[edges[implied, 1], edges[implied, 0]] = False
        undirected = pdag[edges[:, 0], edges[:, 1]] & pdag[edges[:, 1], edges[:, 0]]
        if undirected.all():
            break
        edges = edges[undirected]
    return pdag


@kernel(helper=True, _nrt=False)
def _noncollider(a: int, b: int, c: int, apart: np.ndarray, doubts: np.ndarray) -> bool:
    if not apart[a, c]:
        return False
    p = len(apart)
    key = (a * p + b) * p + c if a < c else (c * p + b) * p + a
    low, high = 0, len(doubts)
    while low < high:
        middle = (low + high) // 2
        if doubts[middle] == key:
            return False
        if doubts[middle] < key:
            low = middle + 1
        else:
            high = middle
    return True


@kernel(_nrt=False)
def _apply(
    rule: int,
    edges: np.ndarray,
    g: np.ndarray,
    apart: np.ndarray,
    starts: np.ndarray,
    members: np.ndarray,
    doubts: np.ndarray,
    implied: np.ndarray,
) -> None:
    for e in range(len(edges)):
        a, b = edges[e, 0], edges[e, 1]
        if not g[a, b] & g[b, a]:
            continue
        for i in range(starts[a], starts[a + 1]):
            c = members[i]
            if rule == 1:
                implied[e] = g[c, a] > g[a, c] and _noncollider(c, a, b, apart, doubts)
            elif rule == 2:
                implied[e] = (g[a, c] > g[c, a]) & (g[c, b] > g[b, c])
            elif g[c, b] > g[b, c]:
                for j in range(starts[a], starts[a + 1]):
                    d = members[j]  # rule 4 has c and d swapped here, so that c -> b in both
                    head, other = (b, c) if rule == 3 else (c, b)
                    if g[a, d] & g[d, a] & (g[d, head] > g[head, d]):
                        free = (rule == 4) | (g[a, c] & g[c, a])
                        implied[e] |= free & _noncollider(d, a, other, apart, doubts)
            if implied[e]:
                break
