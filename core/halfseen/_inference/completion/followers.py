"""The columns that follow from the modelled ones: copies, sums and products."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from halfseen._data.table import Table
from halfseen._inference.completion.equations import Equation
from halfseen._inference.completion.twins import Twin


class Followers:
    """They are the last columns of `table`. `modelled` has the others, with the cells that the
    followers give away."""

    def __init__(self, table: Table) -> None:
        self.table, at = table, table.names.index
        self.names = [n for n in table.names if n in table.copies or n in table.formulas]
        self._twins = [
            Twin(table, at(table.copies[n]), at(n)) for n in self.names if n in table.copies
        ]
        self._equations = [
            Equation(table, n, table.formulas[n]) for n in self.names if n in table.formulas
        ]
        self._known = table.values.copy(order="F") if self.names else table.values
        for twin in self._twins:
            twin.recover(self._known)
        for equation in (*self._equations, *self._equations[::-1]):  # up to the totals, and down
            equation.recover(self._known)
        self._p = p = len(table.names) - len(self.names)
        self.modelled = replace(table, values=self._known[:, :p], columns=table.columns[:p])

    def parts(self, names: Iterable[str]) -> list[str]:
        """The names, with each follower replaced by the modelled columns that it follows."""
        found = []
        for name in names:
            if name not in self.names:
                found.append(name)
            elif name in self.table.copies:
                found += self.parts([self.table.copies[name]])
            else:
                found += self.parts(self.table.formulas[name].parts)
        return [*dict.fromkeys(found)]

    def derived(self, values: np.ndarray) -> np.ndarray:
        """Any rows of the modelled columns, with the followers that they imply."""
        values = np.c_[values, np.full((len(values), len(self.names)), np.nan)]
        self._compute(values, np.isnan(values))
        return values

    def completed(self, values: np.ndarray, rows: np.ndarray | None = None) -> np.ndarray:
        """Bring the imputed cells in line with what was seen, and then compute what follows."""
        if not self.names:
            return values
        known = self._known if rows is None else self._known[rows]
        values, gaps = np.c_[values[:, : self._p], known[:, self._p :]], np.isnan(known)
        for twin in self._twins:
            twin.hold(values)
        for equation in self._equations:
            equation.fill(values, gaps)
        for twin in self._twins:  # again, for a grouping of a derived column
            twin.hold(values)
        for equation in self._equations[::-1]:
            equation.reconcile(values, gaps)
        self._compute(values, gaps)
        return values

    def _compute(self, values: np.ndarray, gaps: np.ndarray) -> None:
        for equation in self._equations:
            equation.fill(values, gaps)
        for twin in self._twins:
            twin.fill(values)
