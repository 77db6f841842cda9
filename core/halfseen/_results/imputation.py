"""Completed copies of a table."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from halfseen._base.door import Displayable
from halfseen._base.notes import Note
from halfseen._data.table import Table


@dataclass(frozen=True, eq=False, repr=False)
class Imputation(Displayable):
    """Completed copies of a table, as `impute` returns them.

    Attributes
    ----------
    tables : list of DataFrame
        The m completed tables, in the input's own columns, labels and dtypes.
    table : Table
        The table with its gaps.
    completed : tuple of ndarray
        m arrays like `table.values`, with no gaps.
    rows : ndarray or None
        From an imputer that deletes rows, the numbers of those that it kept.
    diagnostics : dict
        Plain JSON values that the method reports, for people.
    notes : tuple of Note
        What was guessed, left out or is in doubt.
    predict : callable or None
        From an imputer that can serve new rows, a picklable function. It takes an array laid out
        like the values that the imputer saw, and returns one with a best guess in each gap.

    Examples
    --------
    >>> import halfseen as hs
    >>> data = hs.ampute(hs.simulate("causal", p=4, n=200).complete, "mcar", rate=0.1)
    >>> filled = hs.impute(data, imputer={"m": 3})
    >>> means = [table.mean() for table in filled.tables]
    >>> variances = [table.var() / len(table) for table in filled.tables]
    >>> len(hs.pool(means, variances, df=len(data) - 1))
    4
    """

    table: Table
    completed: tuple[np.ndarray, ...]
    rows: np.ndarray | None = None
    diagnostics: dict[str, Any] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()
    predict: Callable[[np.ndarray], np.ndarray] | None = None

    @cached_property
    def tables(self) -> list[pd.DataFrame]:
        """The completed tables, in the input's own columns, labels and dtypes."""
        return [self.table.decode(values, self.rows) for values in self.completed]
