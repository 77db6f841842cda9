"""Completed copies of a table."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from halfseen._notes import Note
from halfseen._results.shown import Shown
from halfseen._results.table import Table


@dataclass(frozen=True, eq=False, repr=False)
class Imputation(Shown):
    """`completed` holds m arrays like `table.values`, with no gaps.

    An imputer that deletes rows gives the numbers of those it kept as `rows`.
    """

    table: Table
    completed: tuple[np.ndarray, ...]
    rows: np.ndarray | None = None
    diagnostics: dict[str, Any] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()
