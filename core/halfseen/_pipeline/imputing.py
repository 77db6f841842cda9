"""The job `impute`: what the completed tables hold beyond the model's own variables.

A column that was left out as a copy of another, or as a sum or product of others, is filled from
them, so that they still agree. Other left-out columns pass through unchanged.
"""

from collections.abc import Container
from dataclasses import replace

import numpy as np
import pandas as pd

from halfseen._base.context import Context
from halfseen._base.errors import listing
from halfseen._base.notes import Note
from halfseen._data.table import Table
from halfseen._pipeline.equations import Equation
from halfseen._pipeline.estimating import complete
from halfseen._pipeline.plan import Plan
from halfseen._reading import examine
from halfseen._results.imputation import Imputation

_AS_FINE = 0.9  # a copy with this share of its source's distinct values is not a grouping of it


def impute(table: Table, plan: Plan, context: Context) -> Imputation:
    wide, p = _with_followers(table), len(table.names)
    at = {name: j for j, name in enumerate(wide.names)}
    added = wide.names[p:]
    twins = [_Twin(wide, at[table.copies[n]], at[n]) for n in added if n in table.copies]
    equations = [Equation(wide, n, table.formulas[n]) for n in added if n in table.formulas]
    known = wide.values.copy(order="F") if added else table.values
    for twin in twins:
        twin.recover(known)
    for equation in (*equations, *equations[::-1]):  # up to the totals, and down again
        equation.recover(known)
    found = complete(replace(table, values=known[:, :p]), plan, context)
    if added:
        known = known if found.rows is None else known[found.rows]
        completed = tuple(np.c_[values, known[:, p:]] for values in found.completed)
        for values in completed:
            _fill(values, np.isnan(known), twins, equations)
        found = replace(found, table=wide, completed=completed)
    return replace(found, notes=(*found.notes, *_notes(found, p)))


def _fill(
    values: np.ndarray, gaps: np.ndarray, twins: list["_Twin"], equations: list[Equation]
) -> None:
    """Bring the imputed cells in line with what was seen, and then compute what follows."""
    for twin in twins:
        twin.hold(values)
    for equation in equations:
        equation.fill(values, gaps)
    for twin in twins:  # again, for a grouping of a derived column
        twin.hold(values)
    for equation in equations[::-1]:
        equation.reconcile(values, gaps)
    for equation in equations:
        equation.fill(values, gaps)
    for twin in twins:
        twin.fill(values)


def _followers(table: Table, typed: Container[str]) -> list[str]:
    """The left-out columns, among the `typed`, that can be computed; each after its parts."""
    needs = {name: formula.parts for name, formula in reversed(table.formulas.items())}
    needs |= {copy: (source,) for copy, source in table.copies.items()}
    known = list(table.names)
    for name, parts in needs.items():
        if name in typed and name not in known and set(parts).issubset(known):
            known.append(name)
    return known[len(table.names) :]


def _with_followers(table: Table) -> Table:
    """The table with its copies and derived columns as the last ones."""
    followers = _followers(table, table.left_out)
    if not followers or table.frame is None:
        return table
    names = [*followers, table.names[0]]  # a table needs two columns
    declared = {
        option: {name: given[name] for name in ("*", *names) if name in given}
        for option in ("na", "valid", "ordinal")
        if (given := table.source.get(option))
    }
    typed = examine(table.frame[names], keep=names, independent=True, **declared)[0]
    typed = typed.select(_followers(table, typed.names))
    frame = table.frame.copy(deep=False)
    for name in typed.names:
        frame[name] = typed.frame[name].array  # type: ignore[index]
    return replace(
        table,
        values=np.c_[table.values, typed.values],
        columns=table.columns + typed.columns,
        frame=frame,
        left_out={name: why for name, why in table.left_out.items() if name not in typed.names},
    )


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

    def hold(self, values: np.ndarray) -> None:
        """Hold an imputed source within the copy's observed group."""
        x, y = values[:, self._source], values[:, self._copy]
        if len(values) == self._table.n:
            rows = np.isnan(self._table.values[:, self._source]) & ~np.isnan(y)
            low, high = self._ranges.reindex(y[rows]).to_numpy().T
            x[rows] = np.fmin(np.fmax(x[rows], low), high)

    def fill(self, values: np.ndarray) -> None:
        """Fill the copy's gaps."""
        x, y = values[:, self._source], values[:, self._copy]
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


def _notes(found: Imputation, modelled: int) -> list[Note]:
    table, notes = found.table, []
    followers = range(modelled, len(table.names))
    filled = [table.names[j] for j in followers if np.isnan(table.values[:, j]).any()]
    if copies := tuple(name for name in filled if name in table.copies):
        message = f"{listing(copies)}: filled from the modelled column that each is a copy of."
        notes.append(Note("copy-filled", message, copies, "guess"))
    if derived := tuple(name for name in filled if name in table.formulas):
        message = f"{listing(derived)}: computed from the completed parts, each by its formula."
        notes.append(Note("formula-filled", message, derived, "guess"))
    if undefined := tuple(
        table.names[j] for j in followers if any(np.isnan(v[:, j]).any() for v in found.completed)
    ):
        message = f"Gaps stay where the formula has no value, as for x / 0: {listing(undefined)}."
        notes.append(Note("formula-undefined", message, undefined))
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
