"""Completing a table of categories from a Bayesian network of them.

The gaps start as draws from each column's own levels. Then, in turns, a network is searched for
on the completed copies, and each copy is redrawn from it by Gibbs sampling, its conditional
probabilities included (Friedman, 1998, The Bayesian structural EM algorithm).
"""

import numpy as np

from halfseen.graphs import Constraints, neighbours
from halfseen.plugin import Blocks, Context, kernel, plain
from halfseen_builtins.engines.orders.search import best_walk
from halfseen_builtins.engines.scores import gaussian, tables
from halfseen_builtins.engines.scores.family import Scorer

_COPIES, _ROUNDS, _SWEEPS = 3, 2, 6
_STACKED_ROWS = 40_000  # fewer copies are made of a long table


def completed(
    values: np.ndarray, normal: np.ndarray, prior: float, cost: float, context: Context
) -> np.ndarray:
    """Copies (m x k x n) of the k x n `values`. The correlations `normal` suggest a first order."""
    (k, n), gaps, rng = values.shape, np.isnan(values), context.rng()
    copies = np.zeros((min(_COPIES, 1 + _STACKED_ROWS // n) if gaps.any() else 1, k, n), np.uint8)
    for j, (column, holes) in enumerate(zip(values, gaps, strict=True)):
        copies[:, j, ~holes] = codes = np.unique(column[~holes], return_inverse=True)[1]
        copies[:, j, holes] = rng.choice(codes, (len(copies), holes.sum()))
    unused = gaussian.of_matrix(normal, Blocks.of([1] * k), 1.0, np.zeros((k, k)))
    for turn in range(_ROUNDS if gaps.any() else 0):
        scorer = Scorer(
            unused, counts=tables.of_copies(np.arange(k), copies[: 1 + turn], prior, cost, 1.0)
        )
        dag = best_walk(scorer, Constraints.none(k), 0, context.child(turn)).dag
        for copy in copies:
            _redraw(copy, gaps, dag, prior, rng)
    return copies


def _redraw(
    codes: np.ndarray, gaps: np.ndarray, dag: np.ndarray, prior: float, rng: np.random.Generator
) -> None:
    """A variable's `cells` are its place in its family's table, in which `strides` move it."""
    levels, k = codes.max(axis=1).astype(np.int64) + 1, len(codes)
    strides = np.eye(k, dtype=np.int64)
    sizes = levels.copy()
    for u, v in np.argwhere(dag):
        strides[v, u], sizes[v] = sizes[v], sizes[v] * levels[u]
    cells = strides @ codes + (sizes.cumsum() - sizes)[:, None]
    run = np.repeat(np.arange((sizes // levels).sum()), np.repeat(levels, sizes // levels))
    base, where = np.repeat(prior / sizes, sizes) + 0.01, plain(np.argwhere(gaps), np.int64)
    starts, members = neighbours(strides.T > 0)
    for _ in range(_SWEEPS):
        chances = rng.standard_gamma(np.bincount(cells.ravel(), minlength=len(base)) + base) + 1e-12
        chances /= np.bincount(run, chances)[run]
        uniforms, odds = rng.random(len(where)), np.empty(levels.max())
        _sweep(codes, where, levels, strides, starts, members, cells, chances, uniforms, odds)


@kernel(_nrt=False)
def _sweep(
    codes: np.ndarray, where: np.ndarray, levels: np.ndarray, strides: np.ndarray,
    starts: np.ndarray, members: np.ndarray, cells: np.ndarray, chances: np.ndarray,
    uniforms: np.ndarray, odds: np.ndarray,
) -> None:  # fmt: skip
    """Draw each gap given the families that it is in: its own and its children's."""
    for g in range(len(where)):
        u, i = where[g, 0], where[g, 1]
        old, total = np.int64(codes[u, i]), 0.0
        for level in range(levels[u]):
            chance = 1.0
            for v in members[starts[u] : starts[u + 1]]:
                chance *= chances[cells[v, i] + (level - old) * strides[v, u]]
            odds[level] = total = total + chance
        new = 0
        while new < levels[u] - 1 and odds[new] < uniforms[g] * total:
            new += 1
        codes[u, i] = new
        for v in members[starts[u] : starts[u + 1]]:
            cells[v, i] += (new - old) * strides[v, u]
