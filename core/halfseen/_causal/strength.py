"""The partial correlation of a pair of variables, with a 95% interval.

    interval = tanh(z +- 1.96 / sqrt(n - |S| - 3)),  z = atanh(r(x, y | S))

With posterior draws, n is the number of complete Gaussian rows at which z would vary as much as
it does over the draws. Without, it is the mean effective size of the pairs within {x, y, S}, but
no more than that of x and y.
"""

from collections.abc import Sequence

import numpy as np

from halfseen._results.estimate import Estimate
from halfseen.partial import partial_correlations

COLUMNS = ("partial", "lower", "upper", "effective_n")
Z_95 = 1.959963984540054
_NEAR_ONE = 1 - 1e-12


def posterior_draws(estimate: Estimate) -> np.ndarray | None:
    """The draws, if their spread is the whole uncertainty; that of imputations is only a part."""
    usable = estimate.draws_kind == "posterior" and estimate.draws is not None
    return estimate.draws if usable else None


def strengths(estimate: Estimate | None, queries: Sequence[Sequence[int]]) -> np.ndarray:
    """A row of COLUMNS for each query (x, y, *S); NaN where the data say nothing."""
    rows = np.full((len(queries), len(COLUMNS)), np.nan)
    if estimate is None:
        return rows
    lengths = np.array([len(query) for query in queries])
    for length in np.unique(lengths):
        alike = np.flatnonzero(lengths == length)
        rows[alike] = _batch(estimate, np.array([queries[k] for k in alike], dtype=np.int64))
    return rows


def _batch(estimate: Estimate, queries: np.ndarray) -> np.ndarray:
    x, y, spent = queries[:, 0], queries[:, 1], queries.shape[1] + 1
    partial = partial_correlations(estimate.correlations, estimate.starts, queries)
    with np.errstate(divide="ignore"):
        n = _effective_n(estimate, queries)
        reach = Z_95 / np.sqrt(np.maximum(n - spent, 0))
    lower, upper = np.tanh(_fisher(partial) - reach), np.tanh(_fisher(partial) + reach)
    nominal = np.diff(estimate.starts) > 1
    lower = np.where(nominal[x] | nominal[y], np.maximum(lower, 0), lower)
    rows = np.column_stack([partial, lower, upper, n])
    rows[estimate.untestable[x, y]] = np.nan, np.nan, np.nan, 0
    return rows


def _effective_n(estimate: Estimate, queries: np.ndarray) -> np.ndarray:
    draws, length = posterior_draws(estimate), queries.shape[1]
    if draws is not None:
        z = _fisher(partial_correlations(draws, estimate.starts, queries))
        return np.minimum(1 / z.var(axis=0, ddof=1) + length + 1, estimate.n)
    first, second = np.triu_indices(length, 1)
    sizes = estimate.sizes[queries[:, first], queries[:, second]]
    return np.minimum(sizes.mean(axis=1), sizes[:, 0])


def _fisher(correlations: np.ndarray) -> np.ndarray:
    return np.arctanh(np.clip(correlations, -_NEAR_ONE, _NEAR_ONE))
