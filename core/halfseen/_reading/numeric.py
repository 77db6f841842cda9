"""Typing the columns of numbers. They are taken together, and few need a closer look."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from halfseen._base.errors import HalfseenError
from halfseen._data.column import Column, Kind
from halfseen._reading import codes, remedies
from halfseen._reading.cells import number
from halfseen._reading.findings import Findings, Unusable
from halfseen._reading.options import ReadOptions
from halfseen._reading.vocabulary import suggests

FEW = 10
"""The most distinct values that make an ordinal column."""
_SAMPLE = 128
_BLOCK = 1 << 20  # cells sorted at once


def count_distinct(values: np.ndarray) -> np.ndarray:
    """For each row of `values`, the number of its distinct values; exact up to `FEW`."""
    counts = _sorted_counts(values[:, :: max(values.shape[1] // _SAMPLE, 1)])
    unsure, step = np.flatnonzero(counts <= FEW), max(_BLOCK // values.shape[1], 1)
    for start in range(0, len(unsure), step):
        block = unsure[start : start + step]
        counts[block] = _sorted_counts(values[block])
    return counts


def _sorted_counts(values: np.ndarray) -> np.ndarray:
    ordered = np.sort(values, axis=1)
    return (ordered[:, 1:] > ordered[:, :-1]).sum(axis=1) + ~np.isnan(ordered[:, 0])


class NumberColumns:
    """`values` has a row for each column. Missing codes become NaN in it."""

    def __init__(
        self, values: np.ndarray, rows: pd.Index, options: ReadOptions, found: Findings
    ) -> None:
        self.values, self.rows, self.options, self.found = values, rows, options, found

    def typed(self, places: Mapping[str, int]) -> dict[int, Column]:
        """The columns that are usable, among those named with their rows of `values`."""
        for name, j in places.items() if self.options.na else ():
            gaps = [number(code) for code in self.options.codes("na", name)]
            self.values[j, np.isin(self.values[j], gaps)] = np.nan
        lows = np.fmin.reduce(self.values, axis=1).tolist()
        highs = np.fmax.reduce(self.values, axis=1).tolist()
        distinct = count_distinct(self.values).tolist()
        columns = {}
        for name, j in places.items():
            seen = (name, self.values[j], lows[j], highs[j], distinct[j])
            if column := self.found.attempt(name, self._column, *seen):
                columns[j] = column
        return columns

    def _column(
        self, name: str, values: np.ndarray, low: float, high: float, distinct: int
    ) -> Column | str:
        options = self.options
        if distinct < 2:
            return Unusable.CONSTANT if distinct else Unusable.EMPTY
        if low == -np.inf or high == np.inf:
            self._refuse_infinity(name, values)
        whole = low % 1 == 0 and high % 1 == 0
        doubtful = whole and distinct >= FEW and not options.insists_on(name)
        if doubtful and (reason := _not_a_variable(name, values, low, high)):
            return reason
        if low in codes.CUSTOMARY or high in codes.CUSTOMARY:
            self._check_codes(name, values)
        if name in options.continuous:
            return Column(name, "continuous", guessed=False)
        if name in options.ordinal:
            return Column(name, "binary" if distinct == 2 else "ordinal", guessed=False)
        kind: Kind = "binary" if distinct == 2 else "continuous"
        if 2 < distinct <= FEW and 2 * distinct <= np.count_nonzero(~np.isnan(values)):
            kind = "ordinal"
            if whole:
                self.found.guess("numeric-order", name)
        return Column(name, kind)

    def _refuse_infinity(self, name: str, values: np.ndarray) -> None:
        at = np.flatnonzero(np.isinf(values))
        given = [str(value) for value in np.unique(values[at])]
        raise HalfseenError(
            f"Column {name!r} holds {values[at[0]]} in row {self.rows[at[0]]}. Correct the cell, "
            f"or if it means missing, use {remedies.for_values('na', name, given)}."
        )

    def _check_codes(self, name: str, values: np.ndarray) -> None:
        suspicion = codes.suspect(values[~np.isnan(values)])
        odd = self.options.unsettled(name, suspicion.codes if suspicion else [])
        if suspicion is None or not odd:
            return
        rows, (low, high) = np.flatnonzero(np.isin(values, odd)), suspicion.others
        where = (
            f"in {len(rows)} of its rows (first in row {self.rows[rows[0]]}), while its other "
            f"values run from {low:g} to {high:g}"
        )
        if suspicion.verdict == "stop":
            raise HalfseenError(codes.question(name, odd, where))
        self.found.note("missing-code", codes.question(name, odd, where), [name])


def _not_a_variable(name: str, values: np.ndarray, low: float, high: float) -> str | None:
    """Whole numbers that count the rows, or that their name shows to be labels or dates."""
    if high - low >= len(values) - 1 and _counts_rows(values) and not suggests(name, "quantity"):
        return Unusable.IDENTIFIER
    if suggests(name, "date") and low > 10_000:
        return Unusable.DATE
    if not (suggests(name, "identifier") or suggests(name, "row_label")):
        return None
    seen = values[~np.isnan(values)]
    labels = suggests(name, "identifier") or len(np.unique(seen)) == len(values)
    return Unusable.IDENTIFIER if labels and (seen % 1 == 0).all() else None


def _counts_rows(values: np.ndarray) -> bool:
    """Up or down by one, though some rows may have been removed since."""
    if (np.abs(np.diff(values[:32])) == 1).mean() < 0.5:
        return False
    steps = np.diff(values) * np.sign(values[-1] - values[0])
    return bool((steps >= 1).all() and (steps == 1).mean() > 0.75)
