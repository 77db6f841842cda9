"""The partial correlation of a pair of variables, with a 95% interval and an effective n.

    z = atanh r(x, y | S),  interval = tanh(z +- 1.96 sd(z)),  n = 1 / var(z) + |S| + 3

So n is the number of complete Gaussian rows that would give an interval as narrow.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from halfseen._data.estimate import Estimate
from halfseen._inference.variance import Z_95, delta_variance, posterior_draws, submatrices
from halfseen.partial import partial_correlations

COLUMNS = ("partial", "lower", "upper", "effective_n")
_HARDEST = 8  # the most that `lost` counts for
_NEAR_ONE = 1 - 1e-12


def strengths(estimate: Estimate | None, queries: Sequence[Sequence[int]]) -> np.ndarray:
    """A row of COLUMNS for each query (x, y, *S); NaN where the data say nothing."""
    rows = np.full((len(queries), len(COLUMNS)), np.nan)
    if estimate is None:
        return rows
    shapes = defaultdict[tuple[Estimate, int, int], dict[int, list[int]]](dict)
    for k, (level, query) in enumerate(map(estimate.level_of, queries)):
        shapes[level, len(query), level.blocks.widths[query[2:]].sum()][k] = query
    for (level, *_), alike in shapes.items():
        rows[[*alike]] = _batch(level, np.array([*alike.values()], dtype=np.int64))
    return rows


def _batch(estimate: Estimate, queries: np.ndarray) -> np.ndarray:
    x, y = queries[:, 0], queries[:, 1]
    given = estimate.blocks.columns(queries[:, 2:].ravel()).reshape(len(queries), -1)
    partial = partial_correlations(estimate.correlations, estimate.starts, queries)
    if (draws := posterior_draws(estimate)) is not None:
        variance = _fisher(partial_correlations(draws, estimate.starts, queries)).var(0, ddof=1)
    else:  # a nominal end is represented by its first column
        ends = estimate.blocks.first[queries[:, :2]]
        variance = _without_draws(estimate, np.hstack([ends, given]))
    spent = given.shape[1] + 3
    variance = np.maximum(variance, 1 / max(estimate.information - spent, 1e-9))
    if estimate.shrinkage:
        partial, variance = _without_prior(estimate, queries, partial, variance)
    lower, upper = np.tanh(_fisher(partial) + np.outer([-Z_95, Z_95], np.sqrt(variance)))
    nominal = estimate.blocks.widths > 1
    lower = np.where(nominal[x] | nominal[y], np.maximum(lower, 0), lower)
    effective_n = np.minimum(1 / variance + spent, estimate.information)
    rows = np.column_stack([partial, lower, upper, effective_n])
    rows[estimate.untestable[x, y]] = np.nan, np.nan, np.nan, 0
    return rows


def _without_prior(
    estimate: Estimate, queries: np.ndarray, partial: np.ndarray, variance: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Take back the prior's pull, and the certainty that it lent.

    The pull is known for complete rows. It grows with `lost`, the factor by which gaps and ties
    raise the variance; the slope of 1.5 and the 2 below were set by the coverage in simulations.
    """
    z, lost = _fisher(partial), np.minimum(variance * estimate.information, _HARDEST)
    pull = _fisher(partial_correlations(estimate.unshrunk, estimate.starts, queries)) - z
    lent = np.minimum(2 * estimate.shrinkage * lost, 0.5)
    return np.tanh(z + pull * (1.5 * lost - 0.5)), variance / (1 - lent)


def _without_draws(estimate: Estimate, columns: np.ndarray) -> np.ndarray:
    """The variance of z for the first two of each row of `columns`, given the rest."""
    inverse = np.linalg.inv(submatrices(estimate.correlations, columns))
    u, v = (inverse[:, [k]] / np.sqrt(inverse[:, k, k])[:, None, None] for k in (0, 1))
    partial = -u[:, :, [1]] / v[:, :, [1]]
    gradient = u.mT * v + partial / 2 * (u.mT * u + v.mT * v)
    return delta_variance(estimate, columns, gradient / (1 - partial**2))


def _fisher(correlations: np.ndarray) -> np.ndarray:
    return np.arctanh(np.clip(correlations, -_NEAR_ONE, _NEAR_ONE))
