"""Keeping a copy, rescaling or grouping of a column in agreement with it while gaps are filled."""

import numpy as np
import pandas as pd

from halfseen._data.table import Table

_AS_FINE = 0.9  # a copy with this share of its source's distinct values is not a grouping of it


class Twin:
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
        gaps = np.isnan(y) & ~np.isnan(x)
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
