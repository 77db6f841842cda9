"""Checks for estimators and imputers."""

from itertools import combinations
from typing import Any

import numpy as np

from halfseen._results.estimate import Estimate
from halfseen._results.imputation import Imputation
from halfseen.testing import _samples as samples
from halfseen.testing._trials import may_refuse, require, run


def gives_a_valid_estimate(method: Any) -> None:
    table = samples.mixed()
    found = run(method, table)
    require(isinstance(found, Estimate), "Return `Estimate.of(table, correlations, sizes)`.")
    require(found.names == table.names, "The variables must be the table's, in its order.")
    matrix, sizes = found.correlations, found.sizes
    require(
        np.allclose(matrix, matrix.T)
        and np.allclose(matrix.diagonal(), 1)
        and np.linalg.eigvalsh(matrix)[0] > 0,
        "The matrix must be symmetric and positive definite, with a unit diagonal.",
    )
    require(
        np.allclose(sizes, sizes.T) and sizes.min() >= 0 and sizes.max() <= table.n,
        "Effective sample sizes must be symmetric, and between 0 and the number of rows.",
    )
    require(
        (found.draws is None) == (found.draws_kind is None),
        "Give `draws` and `draws_kind` together.",
    )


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
    require(
        found.untestable[0, 3] and np.isfinite(found.correlations).all(),
        "A pair that shares no row must be untestable. `Estimate.of` sees to it.",
    )


def fills_every_gap(method: Any) -> None:
    table = samples.mixed()
    found = run(method, table)
    require(isinstance(found, Imputation) and found.completed, "Return an `Imputation`.")
    shape = _kept(found, table.values).shape
    for values in found.completed:
        require(values.shape == shape, f"A table has the shape {values.shape}, not {shape}.")
        require(np.isfinite(values).all(), "A completed table holds NaN or infinity.")


def keeps_observed_cells(method: Any) -> None:
    found = run(method, samples.mixed())
    before = _kept(found, samples.mixed().values)
    seen = ~np.isnan(before)
    for values in found.completed:
        require((values[seen] == before[seen]).all(), "An observed cell changed.")


def imputations_differ(method: Any) -> None:
    for first, second in combinations(run(method).completed, 2):
        require((first != second).any(), "Two imputations are equal. Give each a `context.child`.")


def takes_a_table_without_gaps(method: Any) -> None:
    found = run(method, samples.gaussian(np.eye(4), 100, 0.0))
    whole = samples.gaussian(np.eye(4), 100, 0.0).values
    require(
        all(np.array_equal(values, whole) for values in found.completed),
        "A table without gaps must come back as it is.",
    )


def _kept(found: Imputation, values: np.ndarray) -> np.ndarray:
    return values if found.rows is None else values[found.rows]


CHECKS = {
    "estimator": (
        gives_a_valid_estimate,
        recovers_normal_correlations,
        claims_no_more_rows_than_it_has,
        marks_a_pair_never_seen_together,
    ),
    "imputer": (
        fills_every_gap,
        keeps_observed_cells,
        imputations_differ,
        takes_a_table_without_gaps,
    ),
}
