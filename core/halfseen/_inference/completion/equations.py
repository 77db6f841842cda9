"""Keeping a derived column and its parts in agreement while their gaps are filled."""

import numpy as np

from halfseen._base.names import places
from halfseen._data.formula import Formula
from halfseen._data.table import Table


class Equation:
    """The table's column `name` follows `formula`. Methods change arrays laid out like its values.

    `gaps` marks the cells that may change.
    """

    def __init__(self, table: Table, name: str, formula: Formula) -> None:
        self._table, self._name, self._formula = table, name, formula
        self._own, self._parts = table.names.index(name), places(formula.parts, table.names)

    def recover(self, values: np.ndarray) -> None:
        """Fill the rows that lack one member alone, which the others then give away."""
        alone = np.isnan(values[:, [self._own, *self._parts]]).sum(axis=1, keepdims=True) == 1
        gaps = np.isnan(values) & alone
        self.fill(values, gaps)
        formula = self._formula
        for name, weight, j in zip(formula.parts, formula.weights, self._parts, strict=True):
            seen = self._seen(j)
            if formula.product and weight % 2 == 0 and seen[0] < 0:
                continue  # a square does not tell the sign
            rows, solved = np.flatnonzero(gaps[:, j]), formula.solved_for(name, self._name)
            found = solved.evaluate(values[np.ix_(rows, places(solved.parts, self._table.names))])
            low, high = seen[0] - np.ptp(seen) / 2, seen[-1] + np.ptp(seen) / 2
            sound = (found >= low) & (found <= high)  # else the row has a typing error
            values[rows[sound], j] = self._possible(found[sound], j)

    def fill(self, values: np.ndarray, gaps: np.ndarray) -> None:
        """Compute the derived column in its gaps."""
        rows = np.flatnonzero(gaps[:, self._own])
        found = self._formula.evaluate(values[np.ix_(rows, self._parts)])
        column = self._table.columns[self._own]
        if column.kind == "binary" or column.levels:
            found = np.where(np.isnan(found), found, self._possible(found, self._own))
        values[rows, self._own] = found

    def reconcile(self, values: np.ndarray, gaps: np.ndarray) -> None:
        """Move imputed continuous parts, within their range, until they give the derived value."""
        continuous = [self._table.columns[j].kind == "continuous" for j in self._parts]
        free = gaps[:, self._parts] & continuous
        while free.any():  # what a part at the end of its range cannot take goes to the others
            stopped = self._move(values, free)
            free &= ~stopped & stopped.any(axis=1, keepdims=True)

    def _move(self, values: np.ndarray, free: np.ndarray) -> np.ndarray:
        """Share out the difference among the `free` parts, and tell which of them hit a limit.

        Shares follow the variances, as for independent normal parts given their sum. For a
        product, that is done with logarithms.
        """
        formula, weights = self._formula, np.array(self._formula.weights)
        rows, stopped = np.flatnonzero(free.any(axis=1)), np.zeros_like(free)
        parts, scale = values[np.ix_(rows, self._parts)], _log if formula.product else np.asarray
        lacking = scale(values[rows, self._own]) - scale(formula.evaluate(parts))
        variances = [np.nanvar(scale(self._table.values[:, j])) for j in self._parts]
        shares = free[rows] * weights * variances
        moves = np.nan_to_num(shares * (lacking / (shares @ weights))[:, None])
        moved = parts * np.exp(moves) if formula.product else parts + moves
        for k, j in enumerate(self._parts):
            seen, changed = self._seen(j), np.abs(moved[:, k] - parts[:, k]) > 0
            within = moved[changed, k].clip(seen[0], seen[-1])
            values[rows[changed], j] = self._possible(within, j)
            stopped[rows[changed], k] = within != moved[changed, k]
        return stopped

    def _seen(self, j: int) -> np.ndarray:
        values = self._table.values[:, j]
        return np.unique(values[~np.isnan(values)])

    def _possible(self, values: np.ndarray, j: int) -> np.ndarray:
        """The nearest values that column j can have: its levels, its sign, and whole numbers."""
        seen = self._seen(j)
        if self._table.columns[j].kind != "continuous":
            return seen[np.searchsorted((seen[1:] + seen[:-1]) / 2, values)]
        values = values if seen[0] < 0 else np.maximum(values, 0)
        return values if (seen % 1).any() else np.rint(values)


def _log(values: np.ndarray) -> np.ndarray:
    return np.log(np.where(values > 0, values, np.nan))
