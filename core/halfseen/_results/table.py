"""A typed table: what every estimator and imputer starts from."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from halfseen._notes import Note
from halfseen._results.shown import Shown

Kind = Literal["continuous", "ordinal", "binary", "nominal"]


@dataclass(frozen=True)
class Column:
    """One variable of the model.

    With `levels`, the column's values are the codes 0, 1, ... of those labels, all of which
    occur; a nominal column always has them. Without, its values are the user's own numbers.
    `gate` names the column that decides who was asked, if only a subgroup was.
    """

    name: str
    kind: Kind
    levels: tuple[Any, ...] = ()
    guessed: bool = True
    gate: str | None = None

    @property
    def width(self) -> int:
        """How many columns of a correlation matrix the variable owns."""
        return len(self.levels) - 1 if self.kind == "nominal" else 1


@dataclass(frozen=True, eq=False)
class Profile:
    """What a result keeps of its table, which is no row of it.

    `missing` is each column's share of gaps, and `overlap[j, k]` counts the rows that have both.
    `patterns` holds the most common sets of missing columns, each with its number of rows.
    """

    n: int
    columns: tuple[Column, ...]
    left_out: dict[str, str]
    notes: tuple[Note, ...]
    missing: tuple[float, ...]
    overlap: np.ndarray
    patterns: tuple[tuple[tuple[str, ...], int], ...]
    pattern_count: int
    complete_rows: int


@dataclass(frozen=True, eq=False, repr=False)
class Table(Shown):
    """The model's variables as an n x p float array in which NaN is missing. See `halfseen.read`.

    `frame` is the table as it was read, with the columns in `left_out` (name: reason) too.
    `source` is the `[data]` table of a pipeline file that reads it again, and `digest` is the
    SHA-256 of the input.
    """

    values: np.ndarray
    columns: tuple[Column, ...]
    frame: pd.DataFrame | None = None
    left_out: dict[str, str] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()
    source: dict[str, Any] = field(default_factory=dict)
    digest: str = ""

    @property
    def n(self) -> int:
        return len(self.values)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @cached_property
    def starts(self) -> np.ndarray:
        """Variable j owns the matrix columns from `starts[j]` up to `starts[j + 1]`."""
        return np.cumsum([0, *(column.width for column in self.columns)])

    @cached_property
    def overlap(self) -> np.ndarray:
        """For each pair of variables, the number of rows in which both are observed."""
        seen = (~np.isnan(self.values)).astype(np.float32)  # exact up to 16 million rows
        return (seen.T @ seen).astype(np.int64)

    @cached_property
    def untestable(self) -> np.ndarray:
        """Pairs about which the rows say nothing: hardly seen together, or a question and its
        gate."""
        pairs = self.overlap <= 3
        for j, column in enumerate(self.columns):
            if column.gate in self.names:
                k = self.names.index(column.gate)
                pairs[j, k] = pairs[k, j] = True
        np.fill_diagonal(pairs, False)
        return pairs

    def select(self, names: Sequence[str]) -> "Table":
        """The same rows of the named variables, in that order."""
        if tuple(names) == self.names:
            return self
        number = {name: j for j, name in enumerate(self.names)}
        keep = [number[name] for name in names]
        columns = tuple(self.columns[j] for j in keep)
        return replace(self, values=self.values.T[keep].T, columns=columns)
