"""Checks for estimators and imputers."""

from itertools import combinations
from typing import Any

import numpy as np

from halfseen.testing import _samples as samples
from halfseen.testing._trials import may_refuse, require, run


def recovers_normal_correlations(method: Any) -> None:
    truth = samples.implied(samples.dag())
    error = abs(run(method, samples.gaussian(truth, 1500, 0.1)).correlations - truth).max()
    require(error < 0.12, f"On 1,500 normal rows, a correlation is off by {error:.2f}.")


def claims_no_more_rows_than_it_has(method: Any) -> None:
    """Among independent columns, atanh(r) sqrt(size - 3) is at most standard normal."""
    found = run(method, samples.gaussian(np.eye(16), 600, 0.35))
    pairs = np.triu_indices(16, 1)
    squares = np.arctanh(found.correlations[pairs]) ** 2 * (found.sizes[pairs] - 3)
    require(
        squares.mean() < 1.5,  # 1, with a standard error of 0.13
        f"On noise with gaps, its effective sample sizes are {squares.mean():.1f} times too large.",
    )


def marks_a_pair_never_seen_together(method: Any) -> None:
    table = samples.gaussian(samples.implied(samples.dag()), 400, 0.0)
    table.values[:200, 0] = table.values[200:, 3] = np.nan
    with may_refuse():
        found = run(method, table)
    marked = found.untestable[0, 3] and np.isfinite(found.correlations).all()
    require(marked, "A pair that shares no row must be untestable. `Estimate.of` sees to it.")


def imputations_differ(method: Any) -> None:
    for first, second in combinations(run(method).completed, 2):
        require((first != second).any(), "Two imputations are equal. Give each a `context.child`.")


def takes_a_table_without_gaps(method: Any) -> None:
    found = run(method, samples.gaussian(np.eye(4), 100, 0.0))
    whole = samples.gaussian(np.eye(4), 100, 0.0).values
    same = all(np.array_equal(values, whole) for values in found.completed)
    require(same, "A table without gaps must come back as it is.")


CHECKS = {
    "estimator": (
        recovers_normal_correlations,
        claims_no_more_rows_than_it_has,
        marks_a_pair_never_seen_together,
    ),
    "imputer": (imputations_differ, takes_a_table_without_gaps),
}
