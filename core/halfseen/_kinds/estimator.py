"""The contract of an estimator."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import ClassVar

import numpy as np
from scipy.linalg import lapack

from halfseen._base.context import Context
from halfseen._base.errors import require
from halfseen._data.estimate import Estimate
from halfseen._data.table import Table
from halfseen._kinds.method import Method, blame, is_mask, is_symmetric, returned


class Estimator(Method):
    """Turns a table into latent correlations and their effective sample sizes."""

    kind = "estimator"
    takes_recorded: ClassVar[bool] = False
    """Whether it takes a column that is `recorded` by its level, and not as a cut continuum."""

    @abstractmethod
    def estimate(self, table: Table, context: Context) -> Estimate:
        """Build the result with `Estimate.of(table, correlations, sizes)`.

        One that `takes_design` gets no column that is constant within groups, and estimates the
        variables of `table.with_lags()`.
        """

    def recorded(self, table: Table, context: Context) -> Iterable[str]:
        """Of the columns that are `undecided`, those whose level acts. A graph is then found from
        an estimate of the table with these marked. It is called only if `takes_recorded`."""
        return ()


def run_estimator(estimator: Estimator, table: Table, context: Context) -> Estimate:
    with blame(estimator):
        found = returned(estimator.estimate(table, context), Estimate)
        table = table.with_lags()
        p, q, matrix, sizes = len(table.names), table.blocks.size, found.correlations, found.sizes
        require(found.names == table.names, "variables that are not the table's, in its order")
        require(
            is_symmetric(matrix, q)
            and np.allclose(matrix.diagonal(), 1)
            and not lapack.dpotrf(matrix.T, clean=False)[1],
            "a matrix that is not symmetric and positive definite with a unit diagonal",
        )
        require(
            is_symmetric(sizes, p) and 0 <= sizes.min() <= sizes.max() <= table.n * (1 + 1e-9),
            "sample sizes that are not symmetric, and between 0 and the number of rows",
        )
        require(
            found.draws_kind is None if found.draws is None else _has_draws(found, q),
            "`draws` that are not matrices like the correlations, with their `draws_kind`",
        )
        require(is_mask(found.untestable, p), "`untestable` that is not a boolean for each pair")
    return found


def _has_draws(found: Estimate, q: int) -> bool:
    return (
        found.draws_kind in ("posterior", "imputation")
        and isinstance(found.draws, np.ndarray)
        and found.draws.shape[1:] == (q, q)
        and bool(np.isfinite(found.draws.sum()))
    )
