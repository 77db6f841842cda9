"""The best DAG of a few variables, exactly, by dynamic programming over their subsets.

A set of variables is a number whose bits are its members. Silander and Myllymäki (2006), A simple
approach for finding the globally optimal Bayesian network structure, UAI 22.
"""

import math
from functools import cache

import numpy as np

from halfseen.plugin import Blocks, kernel


@cache
def membership(p: int) -> np.ndarray:
    """A boolean row for each set of p variables."""
    return (np.arange(2**p)[:, None] >> np.arange(p) & 1).astype(bool)


def best_dags(correlations: np.ndarray, blocks: Blocks, prices: list[np.ndarray]) -> np.ndarray:
    """Each variable's parents, for each table of prices: `[v, S]` is added to the log determinant
    of v given S."""
    p, q = len(blocks), blocks.size
    fit, left = np.zeros(2**p), np.repeat(correlations[None], q + 1, axis=0)
    _determinants(left, blocks.starts, np.zeros(p + 1, np.int64), fit)
    dags = np.empty((len(prices), p), np.int64)
    for price, parents in zip(prices, dags, strict=True):
        _best(fit, price.copy(), np.empty((p + 1, 2**p), np.int64), np.empty(2**p), parents)
    return dags


@kernel(_nrt=False)
def _determinants(left: np.ndarray, starts: np.ndarray, path: np.ndarray, fit: np.ndarray) -> None:
    """Depth first. `left[k]` holds the later columns' covariances given the k columns so far."""
    p, q = len(starts) - 1, left.shape[1]
    depth = members = used = 0
    while depth or path[0] < p:
        v = path[depth]
        if v == p:
            depth -= 1
            v = path[depth]
            members, path[depth] = members ^ (1 << v), v + 1
            used -= starts[v + 1] - starts[v]
            continue
        total = fit[members]
        for c in range(starts[v], starts[v + 1]):
            old, new = left[used], left[used + 1]
            total, used = total + math.log(old[c, c]), used + 1
            for a in range(c + 1, q):
                for b in range(c + 1, a + 1):
                    new[a, b] = old[a, b] - old[a, c] / old[c, c] * old[b, c]
        members, depth = members | 1 << v, depth + 1
        fit[members], path[depth] = total, v + 1


@kernel(_nrt=False)
def _best(
    fit: np.ndarray, best: np.ndarray, chosen: np.ndarray, total: np.ndarray, parents: np.ndarray
) -> None:
    """`best[v, S]` becomes v's score with its best parents within S, which are `chosen[v, S]`.
    `total[S]` is that of the best DAG on S, whose last variable is `chosen[-1, S]`."""
    p = len(parents)
    for among in range(len(fit)):
        total[among] = np.inf if among else 0.0
        for v in range(p):
            rest = among ^ (1 << v)
            if rest < among:
                if total[rest] + best[v, rest] < total[among]:
                    total[among], chosen[p, among] = total[rest] + best[v, rest], v
                continue
            score, found = best[v, among] + fit[rest] - fit[among], among
            for u in range(p):
                fewer = among & ~(1 << u)
                if fewer < among and best[v, fewer] <= score:
                    score, found = best[v, fewer], chosen[v, fewer]
            best[v, among], chosen[v, among] = score, found
    among = len(fit) - 1
    while among:
        v = chosen[p, among]
        among ^= 1 << v
        parents[v] = chosen[v, among]
