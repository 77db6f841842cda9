"""From times to waves: which visit of a group follows directly on which."""

from collections.abc import Callable

import numpy as np

_LATE = 1.5  # a gap of more than this many usual ones has skipped a wave
_MOST_SKIPPED = 100


def waves(
    times: np.ndarray, groups: np.ndarray, twice: Callable[[np.ndarray], Exception]
) -> np.ndarray:
    """Where the groups share a schedule, its steps are the waves, even if they are uneven.
    Otherwise a wave is the usual gap. `twice` makes the error for rows that coincide."""
    order = np.lexsort((times, groups))
    same, gaps = np.diff(groups[order]) == 0, np.diff(times[order])
    if (again := same & (gaps == 0)).any():
        raise twice(np.isin(np.arange(len(times)), np.r_[order[1:][again], order[:-1][again]]))
    if not same.any():
        return np.zeros(len(times), np.int64)
    if on_schedule(times, groups):
        return np.unique(times, return_inverse=True)[1]
    steps = np.floor(gaps / np.median(gaps[same]) + 2 - _LATE).clip(1, _MOST_SKIPPED) * same
    counted = np.r_[0, steps.cumsum()].astype(np.int64)
    starts = np.maximum.accumulate(np.where(np.r_[True, ~same], counted, 0))
    return np.asarray((counted - starts)[order.argsort()])


def on_schedule(times: np.ndarray, groups: np.ndarray) -> bool:
    """Whether groups share their times, and mostly go from one of those to the next."""
    moments, codes = np.unique(times, return_inverse=True)
    order = np.lexsort((codes, groups))
    steps = np.diff(codes[order])[np.diff(groups[order]) == 0]
    return bool(2 * len(moments) <= len(times) and len(steps) and (steps == 1).mean() > 0.5)
