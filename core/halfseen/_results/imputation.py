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
    """`completed` holds m arrays like `table.values`, with no gaps.

    An imputer that deletes rows gives the numbers of those it kept as `rows`. One that can serve
    new rows gives `predict`: a picklable function that returns an array, laid out like the values
    that the imputer saw, with a best guess in each gap. `diagnostics` holds plain JSON values.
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
