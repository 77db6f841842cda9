"""Departures from missing at random, and how large one would overturn a finding.

A shift is a pattern-mixture model: the values in a column's gaps are taken to lie so many standard
deviations from where missing at random puts them (Rubin, 1987). Other columns stay as imputed.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

import numpy as np
import pandas as pd
from scipy.special import ndtri

from halfseen._base.context import Context
from halfseen._base.errors import HalfseenError, unknown
from halfseen._data.decoding import decimals
from halfseen._data.table import Table

_STEPS = (0.0, 0.25, 0.5, 1.0, 1.5, 2.0, 3.0)
FARTHEST = _STEPS[-1]
Tables = Sequence[np.ndarray]


def check_shift(table: Table, names: Iterable[str]) -> None:
    for name in names:
        if name in table.left_out or name in table.copies or name in table.formulas:
            raise HalfseenError(
                f"{name!r} cannot be shifted, since it is not imputed itself: it was left out, or "
                "is computed from other columns. Shift those, or put it back with keep (--keep)."
            )
        if name not in table.names:
            raise unknown("column to shift:", name, table.names)
        if name not in shiftable(table, [name]):
            raise HalfseenError(
                f"{name!r} cannot be shifted: it has no gaps, or no order of levels."
            )


def shiftable(table: Table, names: Iterable[str]) -> list[str]:
    holed = table.overlap.diagonal() < table.n
    able = {
        c.name for c, gaps in zip(table.columns, holed, strict=True) if gaps and c.kind != "nominal"
    }
    return [name for name in names if name in able]


def shifted(table: Table, completed: Tables, shift: Mapping[str, float]) -> Tables:
    """Copies of the completed tables. The same shift moves the same cells, and a larger one
    more."""
    shift = {name: size for name, size in shift.items() if size and name in table.names}
    completed = [np.array(values, float) for values in completed] if shift else completed
    for name, size in shift.items():
        cells = table.values[:, j := table.names.index(name)]
        gaps, rng = np.isnan(cells), Context().child(name).rng()
        drawn = np.array([values[gaps, j] for values in completed])
        chances = rng.random(drawn.shape)
        if name in table.design.constant and table.design.rows is not None:
            groups = table.design.rows.groups  # a group keeps its one value
            chances = rng.random((len(drawn), groups.max() + 1))[:, groups[gaps]]
        if table.columns[j].kind == "continuous":
            moved = _by_units(cells[~gaps], drawn, size, chances).clip(*table.limits[j])
        else:
            moved = _by_latent(np.unique(cells[~gaps]), drawn, size, chances)
        for values, own in zip(completed, np.where(np.isnan(drawn), drawn, moved), strict=True):
            values[gaps, j] = own
    return completed


def _by_units(seen: np.ndarray, drawn: np.ndarray, size: float, chances: np.ndarray) -> np.ndarray:
    """Rounded up or down at random, so that a shift below the column's precision still counts."""
    moved, places = drawn + size * seen.std(ddof=1), decimals(seen)
    return moved if places is None else np.floor(moved * 10**places + chances) / 10**places


def _by_latent(
    levels: np.ndarray, drawn: np.ndarray, size: float, chances: np.ndarray
) -> np.ndarray:
    """Along a standard normal value behind the imputed levels."""
    codes = np.searchsorted((levels[1:] + levels[:-1]) / 2, drawn)
    counts = np.bincount(codes[~np.isnan(drawn)], minlength=len(levels)) + 0.5
    below = np.r_[0, counts.cumsum()] / counts.sum()
    latent = ndtri(below[codes] + chances * np.diff(below)[codes])
    return np.asarray(levels[np.searchsorted(ndtri(below[1:-1]), latent + size)])


def tipping_points(
    table: Table, completed: Tables, names: Sequence[str], answer: Callable[[Tables], pd.Series]
) -> pd.DataFrame:
    """For each column and direction, the least shift at which the interval's verdict changes.

    `answer` gives the `estimate`, `lower` and `upper` of some completed tables; no effect is 0.
    """
    from scipy.optimize import brentq

    @cache
    def at(name: str, size: float) -> pd.Series:
        return answer(shifted(table, completed, {name: size}))

    start = answer(completed)
    side = (start["lower"] > 0) * 1 - (start["upper"] < 0)

    def room(size: float, name: str) -> float:
        """Positive as long as the verdict stands."""
        lower, upper = (at(name, size) if size else start)[["lower", "upper"]]
        return float({1: lower, -1: -upper, 0: min(-lower, upper)}[side])

    rows = []
    for name in names:
        for direction, sign in (("down", -1), ("up", 1)):
            k = next((k for k, step in enumerate(_STEPS) if k and room(sign * step, name) <= 0), 0)
            ends = sign * _STEPS[k - 1], sign * _STEPS[k]
            size = round(brentq(room, *ends, args=(name,), xtol=0.005), 2) if k else np.nan
            found = at(name, size if k else sign * FARTHEST)
            rows.append((name, direction, size, *found[["estimate", "lower", "upper"]]))
    return pd.DataFrame(
        rows, columns=["column", "direction", "shift", "estimate", "lower", "upper"]
    )
