"""The Bayesian Dirichlet score of a category v given its parents Pa, as H(Pa, v) - H(Pa):

    H(S) = -2 sum over the cells c of S's table of  log Gamma(a_c + N_c) - log Gamma(a_c)

The prior counts a_c spread `prior` rows over the table, as if its variables were independent,
with shares in proportion to the square roots of those seen. Equal shares (BDeu) expect too much of
rare levels, and those seen too little. Each parent costs `cost` more. N counts the rows of several
completed copies, divided by their number.
"""

import math
from typing import NamedTuple

import numpy as np

from halfseen.plugin import kernel, plain
from halfseen_builtins.engines.scores.gaussian import NEVER

MOST_CELLS = 4096


class Tables(NamedTuple):
    """Variable v has the row `places[v]` of `codes`, `levels` and `shares`, or -1 for none.

    `weights` says how often each of the distinct rows occurs. The rest is scratch.
    """

    places: np.ndarray
    codes: np.ndarray
    weights: np.ndarray
    levels: np.ndarray
    shares: np.ndarray
    prior: float
    cost: float
    unit: float
    cell: np.ndarray
    counts: np.ndarray
    expected: np.ndarray

    def fresh(self) -> "Tables":
        return Tables(*self[:8], *map(np.empty_like, self[8:]))


def of_copies(
    places: np.ndarray, copies: np.ndarray, prior: float, cost: float, scale: float
) -> Tables:
    """`copies` is m x k x n: m completions of k categories, whose levels count from 0."""
    m, k, _ = copies.shape
    stacked = np.ascontiguousarray(np.concatenate(copies, axis=1).T, np.uint8)
    rows, weights = np.unique(stacked.view(f"V{k}"), return_counts=True)
    codes, weights = plain(rows.view(np.uint8).reshape(-1, k).T, np.uint8), weights / m
    levels = codes.max(axis=1).astype(np.int64) + 1
    shares = np.array([np.bincount(row, weights, levels.max()) for row in codes]) ** 0.5
    shares /= shares.sum(axis=1, keepdims=True)
    scratch = np.empty(len(weights), np.uint16), np.empty((2, MOST_CELLS)), np.empty(MOST_CELLS)
    return Tables(
        places, codes, weights, levels, shares, float(prior), float(cost), 1 / scale, *scratch
    )


def none(p: int) -> Tables:
    return _EMPTY._replace(places=np.full(p, -1))


@kernel(helper=True, _nrt=False)
def score(model: Tables, v: int, parents: np.ndarray) -> float:
    cell, counts, expected, cells = model.cell, model.counts, model.expected, 1
    for u in parents:
        cells *= model.levels[model.places[u]]
        if cells * model.levels[model.places[v]] > expected.size:
            return NEVER
    for i in range(cell.size):
        cell[i] = 0
    cells, expected[0] = 1, model.prior
    for k in range(len(parents) + 1):
        at = model.places[parents[k] if k < len(parents) else v]
        codes, levels = model.codes[at], model.levels[at]
        for i in range(cell.size):
            cell[i] = cell[i] * np.uint16(levels) + codes[i]
        for c in range(cells - 1, -1, -1):
            for level in range(levels - 1, -1, -1):
                expected[c * levels + level] = expected[c] * model.shares[at, level]
        cells *= levels
    for c in range(cells):
        counts[0, c] = counts[1, c] = 0.0
    for i in range(cell.size):  # two tallies, since neighbouring rows often share a cell
        counts[i & 1, cell[i]] += model.weights[i]
    total = 0.0
    for first in range(0, cells, levels):
        rows = prior = 0.0
        for c in range(first, first + levels):
            count = counts[0, c] + counts[1, c]
            rows, prior = rows + count, prior + expected[c]
            if count:
                total += math.lgamma(expected[c] + count) - math.lgamma(expected[c])
        if rows:
            total -= math.lgamma(prior + rows) - math.lgamma(prior)
    return (model.cost * len(parents) - 2 * total) * model.unit


_EMPTY = of_copies(np.zeros(1, np.int64), np.zeros((1, 1, 1)), 1, 0, 1)
