"""The job `impute`: what the completed tables hold beyond the model's own variables.

A column that was left out as a copy of a modelled one is filled from it, so that the two still
agree. Other left-out columns pass through unchanged.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from halfseen._base.context import Context
from halfseen._base.errors import listing
from halfseen._base.notes import Note
from halfseen._data.table import Table
from halfseen._pipeline.estimating import complete
from halfseen._pipeline.plan import Plan
from halfseen._reading import examine
from halfseen._results.imputation import Imputation

_AS_FINE = 0.9  # a copy with this share of its source's distinct values is not a grouping of it


def impute(table: Table, plan: Plan, context: Context) -> Imputation:
    wide, sources = _with_copies(table)
    if not sources:
        found = complete(table, plan, context)
        return replace(found, notes=(*found.notes, *_notes(found, ())))
    twins = [_Twin(wide, source, copy) for copy, source in sources.items()]
    known = table.values.copy(order="F")
    for twin in twins:
        twin.recover(known)
    found = complete(replace(table, values=known), plan, context)
    rows = slice(None) if found.rows is None else found.rows
    completed = tuple(np.c_[v, wide.values[rows, v.shape[1] :]] for v in found.completed)
    for values in completed:
        for twin in twins:
            twin.fill(values)
    found = replace(found, table=wide, completed=completed)
    copies = tuple(wide.names[copy] for copy in sources if np.isnan(wide.values[:, copy]).any())
    return replace(found, notes=(*found.notes, *_notes(found, copies)))


def _with_copies(table: Table) -> tuple[Table, dict[int, int]]:
    """The table with the copies as its last columns, and the number of each one's source."""
    source = {copy: table.names.index(of) for copy, of in table.copies.items() if of in table.names}
    if not source or table.frame is None:
        return table, {}
    names = [*source, table.names[min(source.values())]]  # a table needs two columns
    declared = {
        option: {name: given[name] for name in ("*", *names) if name in given}
        for option in ("na", "valid", "ordinal")
        if (given := table.source.get(option))
    }
    typed = examine(table.frame[names], keep=names, **declared)[0]
    typed = typed.select([name for name in typed.names if name in source])
    frame = table.frame.copy(deep=False)
    for name in typed.names:
        frame[name] = typed.frame[name].array  # type: ignore[index]
    wide = replace(
        table,
        values=np.c_[table.values, typed.values],
        columns=table.columns + typed.columns,
        frame=frame,
        left_out={name: why for name, why in table.left_out.items() if name not in typed.names},
    )
    return wide, {len(table.names) + j: source[name] for j, name in enumerate(typed.names)}


class _Twin:
    """Column `copy` of a table is a monotone function of column `source`."""

    def __init__(self, table: Table, source: int, copy: int) -> None:
        self._source, self._copy, self._table = source, copy, table
        x, y = table.values[:, source], table.values[:, copy]
        both = ~(np.isnan(x) | np.isnan(y))
        self._x, self._y = x[both], y[both]
        self._ranges = pd.Series(self._x).groupby(self._y).agg(["min", "max"])

    def recover(self, values: np.ndarray) -> None:
        """Fill the source's gaps in the rows where the copy gives them away."""
        if len(self._ranges) >= _AS_FINE * len(np.unique(self._x)):
            x, y = values[:, self._source], self._table.values[:, self._copy]
            rows = np.isnan(x) & ~np.isnan(y)
            x[rows] = self._follow(self._y, self._x, y[rows], self._source)

    def fill(self, values: np.ndarray) -> None:
        """Fill the copy's gaps, and hold an imputed source within the copy's observed group."""
        x, y = values[:, self._source], values[:, self._copy]
        if len(values) == self._table.n:
            rows = np.isnan(self._table.values[:, self._source]) & ~np.isnan(y)
            low, high = self._ranges.reindex(y[rows]).to_numpy().T
            x[rows] = np.fmin(np.fmax(x[rows], low), high)
        gaps = np.isnan(y)
        y[gaps] = self._follow(self._x, self._y, x[gaps], self._copy)

    def _follow(self, x: np.ndarray, y: np.ndarray, at: np.ndarray, column: int) -> np.ndarray:
        """The y that goes with each x in `at`, as a value that `column` can have."""
        x, first = np.unique(x, return_index=True)
        y = y[first]
        if self._table.columns[column].kind != "continuous":
            return y[np.searchsorted((x[1:] + x[:-1]) / 2, at)]
        slope = (y[-1] - y[0]) / (x[-1] - x[0])
        offset = y[0] - slope * x[0]
        straight = np.abs(slope * x + offset - y).max() < 1e-4 * np.ptp(y)
        return slope * at + offset if straight else np.interp(at, x, y)


def _notes(found: Imputation, copies: tuple[str, ...]) -> list[Note]:
    table, notes = found.table, []
    if copies:
        message = f"{listing(copies)}: filled from the modelled column that each is a copy of."
        notes.append(Note("copy-filled", message, copies, "guess"))
    cells = {} if table.frame is None else table.frame
    if holed := tuple(n for n in table.left_out if n in cells and cells[n].isna().any()):
        message = (
            f"Outside the model, so their gaps stay: {listing(holed)}. Compute a derived column "
            "again from each completed table."
        )
        notes.append(Note("left-out-gaps", message, holed))
    gated = tuple(column.name for column in table.columns if column.gate is not None)
    if gated and found.rows is None:
        message = (
            f"Filled outside their subgroup too, by extrapolation: {listing(gated)}. Where the "
            "question does not apply those values mean nothing: analyse it within its subgroup, "
            "or name it in drop (--drop) to keep its gaps."
        )
        notes.append(Note("subgroup-filled", message, gated))
    return notes
