"""The rows to which a question did not apply."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from halfseen._data.table import Table

_ASKED = 0.1  # a level of a gate was asked if it has this share of the best rate of answers


class Subgroup:
    """The levels of variable `gate` at which variable `question` was asked."""

    def __init__(self, table: Table, question: int, gate: int) -> None:
        self.question, self.gate = question, gate
        self._seen = ~np.isnan(table.values[:, question])
        rates = pd.Series(self._seen).groupby(table.values[:, gate]).mean()
        self._asked = rates.index[rates >= _ASKED * rates.max()].to_numpy()
        self._levels = rates.index.to_numpy()

    def applies(self, values: np.ndarray) -> np.ndarray:
        """The mask of the rows that have an answer, or whose gate is at such a level."""
        gate, levels = values[:, self.gate], self._levels
        nearest = levels[np.searchsorted((levels[1:] + levels[:-1]) / 2, gate)]
        return np.asarray(self._seen | (np.isin(nearest, self._asked) & ~np.isnan(gate)))


def subgroups(table: Table) -> Iterator[Subgroup]:
    for j, column in enumerate(table.columns):
        if column.gate is not None and column.gate in table.names:
            yield Subgroup(table, j, table.names.index(column.gate))


def blank(values: np.ndarray, questions: list[Subgroup]) -> np.ndarray:
    """A copy without the answers that do not apply. A gate may itself be such a question."""
    values, changed = values.astype(float) if questions else values, True
    while changed:
        changed = False
        for each in questions:
            cells = values[:, each.question]
            outside = ~each.applies(values) & ~np.isnan(cells)
            cells[outside], changed = np.nan, changed or bool(outside.any())
    return values
