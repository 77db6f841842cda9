"""Each row's place in the design: its group, time, weight and stratum, and its events."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.polynomial.legendre import legvander
from scipy.special import ndtri

_MOST_WAVES, _EACH = 60, 8  # a time gets a level of its own if it has this many rows, on average
_ROWS_A_DEGREE, _MOST_DEGREE = 40, 8
_FEW_GROUPS, _SHORTEST_BLOCK = 15, 8
_FAR = 1e6


@dataclass(frozen=True, eq=False)
class Rows:
    """An array with an entry for each row, or None for a part that the design lacks.

    `groups` and `strata` are codes from 0. A single series is one group. Rows without a group are
    each their own. `waves` counts a group's visits, and rises by more than 1 over a skipped one.
    `events` says for each censored column where its time ended in the event. `covariates` has a
    row for each group, with numbers that stand for the columns which are constant in it.
    `cycles` has the periods, in waves, that the columns of a single series share.
    """

    groups: np.ndarray
    times: np.ndarray | None = None
    waves: np.ndarray | None = None
    weights: np.ndarray | None = None
    strata: np.ndarray | None = None
    events: dict[str, np.ndarray] = field(default_factory=dict)
    covariates: np.ndarray | None = None
    cycles: tuple[float, ...] = ()

    def take(self, rows: Sequence[int] | np.ndarray) -> "Rows":
        kept, groups = np.unique(self.groups[rows], return_inverse=True)
        times, waves, weights = (
            None if part is None else part[rows] for part in (self.times, self.waves, self.weights)
        )
        strata = None if self.strata is None else _from_zero(self.strata[rows])
        events = {name: ended[rows] for name, ended in self.events.items()}
        covariates = None if self.covariates is None else self.covariates[kept]
        return Rows(groups, times, waves, weights, strata, events, covariates, self.cycles)

    @cached_property
    def counts(self) -> np.ndarray:
        """Each group's number of rows."""
        return np.bincount(self.groups)

    @cached_property
    def first(self) -> np.ndarray:
        """Each group's first row, in time if there is one."""
        keys = (self.groups,) if self.waves is None else (self.waves, self.groups)
        return np.lexsort(keys)[self.counts.cumsum() - self.counts]

    @cached_property
    def elapsed(self) -> np.ndarray:
        """Each row's time since its group's first."""
        times = np.zeros(len(self.groups)) if self.times is None else self.times
        return np.asarray(times - times[self.first][self.groups])

    @cached_property
    def previous(self) -> np.ndarray:
        """Each row's own at the wave before, or -1."""
        return self.earlier(1)

    def earlier(self, steps: int) -> np.ndarray:
        """Each row's own so many waves before, or -1."""
        if self.waves is None:
            return np.full(len(self.groups), -1)
        keys = self.groups * (self.waves.max() + steps + 1) + self.waves
        order = keys.argsort()
        found = order[keys.searchsorted(keys - steps, sorter=order)]
        return np.where(keys[found] == keys - steps, found, -1)

    @cached_property
    def scaled(self) -> np.ndarray:
        """The weights, scaled to add up to the equally weighted rows that they are worth (Kish)."""
        weights = np.ones(len(self.groups)) if self.weights is None else self.weights
        weights = weights / weights.max()
        return np.asarray(weights * (weights.sum() / (weights @ weights)))

    @cached_property
    def trend(self) -> np.ndarray:
        """Columns for what all groups share at a time: a level for each wave, or else a smooth
        curve and the cycles."""
        if self.times is None or self.waves is None:
            return np.zeros((len(self.groups), 0), np.float32)
        moments, codes = np.unique(self.times, return_inverse=True)
        if len(moments) <= min(_MOST_WAVES, len(codes) / _EACH):
            return (codes[:, None] == np.arange(1, len(moments))).astype(np.float32)
        degree = int(np.clip(len(codes) // _ROWS_A_DEGREE, 1, min(_MOST_DEGREE, len(moments) - 1)))
        spread = 2 * (self.times - moments[0]) / np.ptp(moments) - 1
        angles = 2 * np.pi * self.waves[:, None] / np.array(self.cycles)
        columns = legvander(spread, degree)[:, 1:], np.cos(angles), np.sin(angles)
        return np.hstack(columns, dtype=np.float32)

    def means(self, values: np.ndarray) -> np.ndarray:
        """Each group's mean of each column's observed cells, or NaN."""
        seen, size = ~np.isnan(values), len(self.counts)
        means = np.empty((values.shape[1], size))
        for mean, column, known in zip(means, values.T, seen.T, strict=True):
            sums = np.bincount(self.groups, np.where(known, column, 0), size)
            mean[:] = sums / np.maximum(counts := np.bincount(self.groups, known, size), 1)
            mean[counts == 0] = np.nan
        return means.T

    def centred(self, values: np.ndarray) -> np.ndarray:
        """Each column less its group's mean."""
        return np.asarray(values - self.means(values)[self.groups])

    @cached_property
    def units(self) -> np.ndarray:
        """Codes of the independent sets of rows: the groups, or stretches of a few long series."""
        length = self.counts.mean()
        if self.waves is None or len(self.counts) >= _FEW_GROUPS or length < 4 * _SHORTEST_BLOCK:
            return self.groups
        blocks = self.waves // max(_SHORTEST_BLOCK, int(length**0.5))
        return _from_zero(self.groups * (blocks.max() + 1) + blocks)

    @cached_property
    def unit_strata(self) -> np.ndarray:
        """Each unit's stratum. A lone unit shows no variance, so the strata that have only one are
        pooled; and if that is still one, it joins the first of the others."""
        strata = np.zeros(self.units.max() + 1, np.int64)
        if self.strata is not None:
            strata[self.units] = self.strata
            lone = np.bincount(strata)[strata] == 1
            strata[lone] = strata[~lone].min() if lone.sum() == 1 < len(lone) else -1
        return _from_zero(strata)

    @property
    def freedom(self) -> int:
        """The degrees of freedom of a variance between units."""
        return int(len(self.unit_strata) - self.unit_strata.max() - 1)

    def covariance(self, influence: np.ndarray) -> np.ndarray:
        """Of the sums of the rows' influences, if units are drawn with replacement in strata."""
        strata, counts = self.unit_strata, np.bincount(self.unit_strata)
        totals = np.array([np.bincount(self.units, column) for column in influence.T])
        apart = totals - np.array([np.bincount(strata, own) / counts for own in totals])[:, strata]
        return np.asarray(apart * (counts / np.maximum(counts - 1, 1))[strata] @ apart.T)

    def variance(self, influence: np.ndarray) -> float:
        return float(self.covariance(influence[:, None])[0, 0])

    def bounds(self, name: str, times: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Between which standard normal values a censored column's cells lie, by its Kaplan-Meier
        curve. A censored cell has only a lower bound, and a gap none."""
        seen, ended = ~np.isnan(times), self.events[name]
        codes, weights = _from_zero(times[seen]), self.scaled[seen]
        at_risk = np.bincount(codes, weights)[::-1].cumsum()[::-1]
        hazards = np.bincount(codes, weights * ended[seen]) / (at_risk + 1e-3)
        cuts = ndtri(np.clip(1 - np.r_[1, np.cumprod(1 - hazards)], 1e-7, 1 - 1e-7))
        low, high = np.full((2, len(times)), [[-_FAR], [_FAR]])
        low[seen] = np.where(ended[seen], cuts[codes], cuts[codes + 1])
        high[seen] = np.where(ended[seen], cuts[codes + 1], _FAR)
        return low, high


def _from_zero(values: np.ndarray) -> np.ndarray:
    return np.unique(values, return_inverse=True)[1]
