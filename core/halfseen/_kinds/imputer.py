"""The contract of an imputer."""

from abc import abstractmethod
from typing import ClassVar

import numpy as np

from halfseen._base.context import Context
from halfseen._base.errors import require
from halfseen._base.names import places
from halfseen._data.table import Table
from halfseen._kinds.method import Method, as_array, blame, returned
from halfseen._results.imputation import Imputation


class Imputer(Method):
    """Fills the gaps of a table, once or several times."""

    kind = "imputer"
    takes_model: ClassVar[bool] = False
    """Whether it keeps `table.terms`. If not, the pipeline refuses a `model` for it."""

    @abstractmethod
    def impute(self, table: Table, context: Context) -> Imputation:
        """Return completed copies of `table.values`, with every observed cell unchanged."""


def run_imputer(imputer: Imputer, table: Table, context: Context) -> Imputation:
    with blame(imputer):
        found = returned(imputer.impute(table, context), Imputation)
        require(isinstance(found.completed, tuple | list) and found.completed, "no tuple of tables")
        require(
            found.rows is None
            or (
                as_array(found.rows).dtype.kind in "iu"
                and np.isin(found.rows, range(table.n)).all()
            ),
            "`rows` that are not numbers of the table's rows",
        )
        given = table.values if found.rows is None else table.values[found.rows]
        gaps = np.isnan(given)
        for values in found.completed:
            numbers = isinstance(values, np.ndarray) and values.dtype.kind in "fiu"
            fits = numbers and values.shape == given.shape
            require(fits, f"a table that is not an array of {given.shape} numbers")
            require(np.isfinite(values).all(), "a table that holds NaN or infinity")
            require(((values == given) | gaps).all(), "a table in which an observed cell changed")
            for j in places(table.nominal, table.names):
                known = np.isin(values[:, j], range(len(table.columns[j].levels)))
                require(known.all(), f"a level that {table.names[j]!r} lacks")
    return found
