"""From times to waves: which visit of a group follows directly on which."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from halfseen._reading.cells import tidy
from halfseen._reading.orders import recognise
from halfseen._reading.vocabulary import WORDS, spoken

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


def in_order(labels: Sequence[object]) -> list[object]:
    """Labels such as T1, or "baseline", "week 6" and "1 year", from the first on; else none."""
    texts = [tidy(label) for label in labels]
    days = [_days(spoken(re.sub(r"(?<=\d)(?=[^\d.])|(?<=[^\d.])(?=\d)", " ", t))) for t in texts]
    if len({*days}) == len(days) and not np.isnan(days).any() and "." not in "".join(texts):
        return [labels[k] for k in np.argsort(days)]
    return [labels[k] for k in recognise(texts) or ()]


def _days(words: str) -> float:
    if re.fullmatch(WORDS["start"], words):
        return -0.5
    figures = [int(word) for word in words.split() if word.isdecimal()]
    units = [WORDS["days"].get(word.removesuffix("s")) for word in words.split()]
    units = [unit for unit in units if unit]
    return float(figures[0] * units[0]) if len(figures) == len(units) == 1 else np.nan
