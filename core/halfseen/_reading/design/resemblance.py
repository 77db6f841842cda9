"""Whether rows resemble each other more than independent ones would, judged on a sample."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import fdtrc

_COLUMNS, _ROWS, _STRETCH = 40, 20_000, 1000
_CHANCE, _LEAST = 1e-4, 0.01  # of any false alarm; an intraclass correlation
_STRONG = 0.4  # an autocorrelation


def _ranks(values: np.ndarray, columns: Sequence[int], rows: np.ndarray) -> np.ndarray:
    """Of some evenly spaced ones of the columns, as rows."""
    chosen = values[np.ix_(np.array(columns[:: len(columns) // _COLUMNS + 1], int), rows)]
    return pd.DataFrame(chosen.T).rank().to_numpy().T


def within_groups(
    values: np.ndarray, columns: Sequence[int], groups: np.ndarray, ordered: bool
) -> tuple[float, float]:
    """In how many columns groups clearly differ, and the mean intraclass correlation.

    Rows of one age resemble each other too, but so do those of the next. So where the groups are
    `ordered` numbers, a group's mean counts only as far as it departs from its neighbours'.
    """
    step = len(groups) // _ROWS + 1
    rows = np.flatnonzero((groups >= 0) & (groups % step == 0))
    tests = []
    for ranks in _ranks(values, columns, rows):
        seen = ~np.isnan(ranks)
        codes = np.unique(groups[rows][seen], return_inverse=True)[1]
        counts, ranks = np.bincount(codes), ranks[seen]
        if len(counts) < 5 or len(ranks) < len(counts) + 5:
            continue
        means = np.bincount(codes, ranks) / counts
        inside = ((ranks - means[codes]) ** 2).sum() / (len(ranks) - len(counts)) + 1e-9
        apart = counts @ (means - ranks.mean()) ** 2 / (len(counts) - 1)
        if ordered:
            noise = np.convolve(1 / counts, [1, 4, 1], "valid")
            apart = min(apart, np.median(np.diff(means, 2) ** 2 / noise) / 0.455 / 2)
        share = (apart - inside) / (apart + (counts.mean() - 1) * inside)
        tests.append((fdtrc(len(counts) - 1, len(ranks) - len(counts), apart / inside), share))
    if not tests:
        return 0, 0
    chances, shares = np.array(tests).T
    clear = (chances < _CHANCE / len(tests)) & (shares > _LEAST)
    return clear.mean() * len(columns), shares.mean()


def follow_on(values: np.ndarray, columns: Sequence[int], order: np.ndarray) -> bool:
    """Whether, in two columns or more, a row clearly correlates with the next in `order`, or with
    its place in it."""
    if len(columns) < 2:
        return False
    spread = _centred(values, columns, order[:: len(order) // _STRETCH + 1])
    places = np.linspace(-1, 1, len(spread))
    trends = np.abs(places @ spread) / np.linalg.norm(places) / np.linalg.norm(spread, axis=0)
    drifting = (trends > max(0.2, 3.5 / len(spread) ** 0.5)).sum() >= 2
    return bool(drifting) or _serial(_centred(values, columns, order[:_STRETCH]), 1, 0.2)


def follow_on_as_filed(values: np.ndarray, columns: Sequence[int], keys: Sequence[int]) -> bool:
    """The same in the file's order, apart from the `keys` by which it was sorted.

    Rows that were merely filed by size resemble their neighbours in that one way. So the columns
    must do so each on its own, given the others; or else drift together for long.
    """
    rows = np.arange(min(values.shape[1], _STRETCH))
    if len(columns) < 2 or not _serial(ranks := _centred(values, columns, rows), 1, _STRONG):
        return False
    for key in keys:
        runs = np.r_[0, np.diff(np.nan_to_num(values[key, rows])) != 0].cumsum()
        runs = np.minimum(runs, runs * 30 // (runs[-1] + 1))
        ranks = ranks - pd.DataFrame(ranks).groupby(runs).transform("mean").to_numpy()
    own = ranks @ np.linalg.pinv(ranks.T @ ranks, hermitian=True)
    return _serial(own, 1, _STRONG) or _serial(ranks, len(rows) // 20 + 1, _STRONG)


def _centred(values: np.ndarray, columns: Sequence[int], rows: np.ndarray) -> np.ndarray:
    ranks = _ranks(values, columns, rows).T
    return np.nan_to_num(ranks - (np.count_nonzero(ranks == ranks, axis=0) + 1) / 2)


def _serial(centred: np.ndarray, lag: int, least: float) -> bool:
    products = (centred[lag:] * centred[:-lag]).sum(axis=0) / (centred**2).sum(axis=0)
    return bool((products > max(least, 4 / len(centred) ** 0.5)).sum() >= 2)


def are_sorted(values: np.ndarray) -> np.ndarray:
    """Whether each column nearly only rises or falls, or comes in a few long runs."""
    later, earlier = values[:, 1:_STRETCH], values[:, :_STRETCH][:, :-1]
    up, down = (np.count_nonzero(steps, axis=1) for steps in (later > earlier, later < earlier))
    return np.asarray(np.minimum(up, down) <= later.shape[1] / 100)


def may_repeat(values: np.ndarray, columns: Sequence[int]) -> bool:
    """A quick look at a few columns, which rules out most tables."""
    some = np.nan_to_num(values[columns[:: len(columns) // 8 + 1]], nan=0.123)
    keys = np.sort(
        sum(row * weight for row, weight in zip(some, np.arange(2, 11) ** 0.51, strict=False))
    )
    return bool((keys[1:] == keys[:-1]).mean() > 0.05)


def would_differ(distinct: np.ndarray) -> bool:
    """Whether rows like these, one in each column of the array, would not coincide by chance."""
    n, chances = distinct.shape[1], []
    for cells in distinct:
        counts = np.unique(cells, return_counts=True)[1]
        chances.append((counts @ (counts - 1) + 1) / (n * (n - 1)))
    return bool(np.prod(np.sort(chances)[:20]) * n < 1e-3 and min(chances) < 0.05)
