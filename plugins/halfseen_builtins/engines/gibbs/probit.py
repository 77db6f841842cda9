"""The gaps of a variable whose level acts, from probits on the other matrix columns x:

    u = b'x + N(0, 1),   level = the step of u among thresholds,   b_j ~ N(0, 1 / (df var x_j))

The Gaussian likelihood of its indicators must not draw them. That takes a rare level for a far
outlier, so two rare levels that coincide once pull each other's gaps until they always do. A
probit learns only from the rows that observed the variable. Its u is drawn like any latent column,
then its scale (Liu and Wu, 1999) and b.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from halfseen.plugin import kernel
from halfseen_builtins.engines.gibbs import latent
from halfseen_builtins.engines.gibbs.layout import Levels


class Predictors(NamedTuple):
    """The columns' means, their prior precisions, and T with T T' = (X'X + diag(ridge))^-1."""

    centre: np.ndarray
    ridge: np.ndarray
    root: np.ndarray


class Probit(NamedTuple):
    """For each probit, u and its mean, and b with the intercept last. b is 0 at `excluded`."""

    values: np.ndarray
    means: np.ndarray
    weights: np.ndarray
    excluded: np.ndarray


class Steps(NamedTuple):
    """How to read levels from the probits; see `layout.Levels` and `layout.Ranks`."""

    order: np.ndarray
    edges: np.ndarray
    outcomes: np.ndarray
    design: np.ndarray
    gaps: np.ndarray


class Gaps:
    """One variable's probits in a chain. `codes` are its current levels."""

    def __init__(
        self, levels: Levels, block: slice, unlinked: list[int], q: int, scratch: tuple
    ) -> None:
        ranks, self._first, self.codes = levels.probits, block.start, levels.codes.copy()
        values, excluded = ranks.scores.copy(), np.r_[block, np.array(unlinked, np.int64)]
        count = len(values)
        self.probit = Probit(
            values, np.zeros_like(values), np.zeros((count, q + 1), np.float32), excluded
        )
        edges = np.array(list(ranks.edges.values()))
        self._steps = Steps(ranks.cells.order, edges, levels.outcomes, levels.design, levels.gaps)
        self._means, self._room = (
            np.zeros_like(values),
            np.zeros((len(excluded) + 3, max(q, edges.shape[1]))),
        )
        alone = np.zeros((count, count + 1), np.float32), np.ones(count, np.float32)
        self._fixed = (*alone, ranks.cells, *scratch)

    def redraw(
        self, columns: np.ndarray, given: Predictors, noise: np.ndarray, settling: bool
    ) -> None:
        probit = self.probit
        self._means[:] = np.dot(probit.weights, columns, out=probit.means)
        latent.update_columns(
            probit.values, 0, len(noise), self._means, *self._fixed, settling, 0.0
        )
        _regress(columns, given, probit, noise, self._room)
        _read(probit.values, self._steps, self._room[0], self.codes, columns, self._first)


def predictors(products: np.ndarray) -> Predictors:
    """From the cross-products of the columns and a last one of ones."""
    n, q = float(products[-1, -1]), len(products) - 1
    centre = products[q, :q] / np.float64(n)
    scatter = products[:q, :q] - n * np.outer(centre, centre)
    ridge = scatter.diagonal() * max(max(2, q / 4) / n, 1e-5)
    scatter.flat[:: q + 1] += ridge
    lower = lapack.dtrtri(lapack.dpotrf(scatter, lower=True)[0], lower=True)[0]
    return Predictors(centre, ridge, lower.T)


@kernel(fast=True, _nrt=False)
def _regress(
    columns: np.ndarray, given: Predictors, probit: Probit, noise: np.ndarray, room: np.ndarray
) -> None:
    """Step from b by the regression of its residuals, so that T need only be nearly right.

    In the coordinates T'X, holding b at 0 is a projection away from the `excluded` rows of T.
    """
    centre, ridge, root = given
    q, n, held = len(root), columns.shape[1], len(probit.excluded)
    pull, step, shake = room[held], room[held + 1], room[held + 2]
    for k in range(held):
        for c in range(q):
            room[k, c] = root[probit.excluded[k], c]
        for before in range(k):
            _project(room[k], room[before], q)
    for a in range(len(noise)):
        u, residual, b = probit.values[a], probit.means[a], probit.weights[a]
        total = left = 0.0
        for i in range(n):
            residual[i] = u[i] - residual[i]
            total, left = total + residual[i], left + residual[i] * residual[i]
        for c in range(q):
            product = np.float32(0)
            for i in range(n):
                product += residual[i] * columns[c, i]
            pull[c] = product - total * centre[c] - ridge[c] * b[c]
            left += ridge[c] * b[c] * b[c]
            step[c], shake[c] = 0.0, noise[a, c]
        for c in range(q):
            for d in range(c, q):
                step[d] += root[c, d] * pull[c]
        for k in range(held):
            _project(step, room[k], q)
            _project(shake, room[k], q)
        explained = 0.0
        for c in range(q):
            explained += step[c] * step[c]
        chi2 = n * max(1 - 2 / (9 * n) + noise[a, q] * math.sqrt(2 / (9 * n)), 0.1) ** 3
        scale = math.sqrt(chi2 / max(left - explained, 0.02 * left))
        intercept = 0.0
        for c in range(q):
            change = 0.0
            for d in range(c, q):
                change += root[c, d] * (scale * step[d] + shake[d])
            b[c] = scale * b[c] + change
            intercept -= b[c] * centre[c]
        b[q] = intercept
        for i in range(n):
            u[i] *= np.float32(scale)


@kernel(helper=True, forceinline=True, _nrt=False)
def _project(vector: np.ndarray, away: np.ndarray, q: int) -> None:
    along = length = 0.0
    for c in range(q):
        along, length = along + vector[c] * away[c], length + away[c] * away[c]
    for c in range(q):
        vector[c] -= along / length * away[c]


@kernel(_nrt=False)
def _read(
    values: np.ndarray,
    steps: Steps,
    cuts: np.ndarray,
    codes: np.ndarray,
    columns: np.ndarray,
    first: int,
) -> None:
    """Give each gap its level. A threshold lies midway between the cells of two levels."""
    order, edges, outcomes, design, gaps = steps
    for i in gaps:
        codes[i] = -1
    for a in range(len(values)):
        top = -np.inf
        for k in range(outcomes.shape[1]):
            low, high = np.inf, -np.inf
            for at in range(edges[a, k], edges[a, k + 1]):
                value = values[a, order[a, at]]
                low, high = min(low, value), max(high, value)
            cuts[k], top = (top + low) / 2, high
        for i in gaps:
            if codes[i] < 0:
                step = 0
                for k in range(1, outcomes.shape[1]):
                    step += values[a, i] > cuts[k]
                codes[i] = outcomes[a, step]
    for c in range(design.shape[1]):
        for i in gaps:
            columns[first + c, i] = design[codes[i], c]
