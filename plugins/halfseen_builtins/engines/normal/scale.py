"""Between a table's values and the standardised rows (1, x) that linear models work on."""

from dataclasses import dataclass

import numpy as np

from halfseen.plugin import Table


@dataclass(frozen=True)
class Scale:
    """Centres and scales `table.expanded()` by its observed cells. It keeps no row of the table."""

    layout: Table
    centre: np.ndarray
    spread: np.ndarray
    allowed: dict[int, np.ndarray]
    """The values that each binary or ordinal variable takes."""

    @classmethod
    def of(cls, table: Table) -> "Scale":
        design = table.expanded()
        gaps = np.isnan(design)
        counts = table.n - gaps.sum(axis=0)
        design[gaps] = 0
        centre = design.sum(axis=0) / counts
        design -= centre
        design[gaps] = 0
        spread = np.sqrt(np.einsum("ij,ij->j", design, design) / counts)
        allowed = {
            j: np.unique(values[~np.isnan(values)])
            for j, (column, values) in enumerate(zip(table.columns, table.values.T, strict=True))
            if column.kind in ("binary", "ordinal")
        }
        layout = Table(np.empty((0, len(table.columns))), table.columns)
        return cls(layout, centre, np.where(spread > 0, spread, 1.0), allowed)

    def rows(self, values: np.ndarray) -> np.ndarray:
        """A constant 1 and then the standardised design, with NaN in the gaps."""
        rows = np.ones((len(values), 1 + len(self.centre)))
        np.subtract(self.layout.expanded(values), self.centre, out=rows[:, 1:])
        rows[:, 1:] /= self.spread
        return rows

    def fill(self, values: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """`values` with its gaps taken from `rows`, each at a value that its variable can have."""
        filled = np.array(values, order="F")
        for j, column in enumerate(self.layout.columns):
            gaps, own = np.flatnonzero(np.isnan(filled[:, j])), self.layout.blocks[j]
            found = rows[:, 1:][gaps, own] * self.spread[own] + self.centre[own]
            if column.kind == "nominal":
                filled[gaps, j] = np.c_[1 - found.sum(axis=1), found].argmax(axis=1)
            elif j in self.allowed:
                filled[gaps, j] = nearest(self.allowed[j], found[:, 0])
            else:
                filled[gaps, j] = found[:, 0]
        return filled


def nearest(allowed: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each of `values`, the nearest of the sorted `allowed`."""
    return allowed[np.searchsorted((allowed[1:] + allowed[:-1]) / 2, values)]
