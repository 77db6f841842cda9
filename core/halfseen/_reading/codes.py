"""Numbers that look like codes for a missing value.

A value is suspect only if it is a customary code and stands apart from the column's other values.
"""

from typing import Literal, NamedTuple

import numpy as np

from halfseen._reading.remedies import for_values

_NINES = {10**digits - 1 for digits in range(2, 11)} | {99.9, 99.99, 999.9, 999.99, 9999.9}
_LARGE = _NINES | {
    code
    for digits in range(2, 10)
    for code in (*range(10**digits - 4, 10**digits), *(10**digits // 9 * d for d in (6, 7, 8)))
}
_HIGH = _LARGE | {7, 8, 9}
_LOW = {-code for code in _LARGE} | set(range(-9, 0))
CUSTOMARY = frozenset(_HIGH | _LOW)


class Suspicion(NamedTuple):
    codes: list[float]
    others: tuple[float, float]
    verdict: Literal["stop", "warn"]


def suspect(values: np.ndarray) -> Suspicion | None:
    """Look at both ends of a column's observed values."""
    distinct, counts = np.unique(values, return_counts=True)
    both = (_end(distinct, counts, 1), _end(-distinct[::-1], counts[::-1], -1))
    ends = [end for end in both if end]
    ends = [end for end in ends if end[1] == "stop"] or ends
    codes = sorted(code for found, _ in ends for code in found)
    rest = np.setdiff1d(distinct, codes)
    return Suspicion(codes, (rest[0], rest[-1]), ends[0][1]) if ends and len(rest) else None


def question(name: str, odd: list[float], where: str) -> str:
    """The message for codes that the user must settle."""
    return (
        f"Column {name!r} holds {', '.join(map(str, odd))} {where}. If that means missing, use "
        f"{for_values('na', name, odd)}; if it is real, use {for_values('valid', name, odd)}."
    )


def _end(
    distinct: np.ndarray, counts: np.ndarray, sign: int
) -> tuple[list[float], Literal["stop", "warn"]] | None:
    """The codes at the top of `distinct`, which is the column times `sign`."""
    first = len(distinct)
    while first > 1 and sign * distinct[first - 1] in (_HIGH if sign > 0 else _LOW):
        first -= 1
    for verdict in ("stop", "warn"):
        for cut in range(first, len(distinct)):
            if _verdict(distinct, counts, cut, sign) == verdict:
                return (sign * distinct[cut:]).tolist(), verdict
    return None


def _verdict(distinct: np.ndarray, counts: np.ndarray, cut: int, sign: int) -> str | None:
    code, rest, rows = distinct[cut], distinct[:cut], counts[cut:].sum()
    gap, span = code - rest[-1], _span(rest)
    piled = rows >= 3 and rows > 2 * counts[max(cut - 3, 0) : cut].mean()
    if code > 9:
        if gap > span and (rows > 1 or code > 99 or (code == 99 and gap > 3 * span)):
            return "stop"
        if sign < 0 and rest[-1] <= 0 and (rows > 1 or code in _NINES):
            return "stop"  # the only negative value
        if piled and gap > span / 4:
            return "stop" if code > 100 else "warn"
        return None
    if sign < 0:
        return _small_negative(code, rest, piled, rows)
    scale = 2 <= len(rest) <= 7 and span == len(rest) - 1 and rest[0] in (0, 1)
    well_used = counts[cut - 1] >= max(5, 0.05 * counts.sum())  # unlike the tail of a count
    if scale and well_used and gap > 1 and distinct[-1] in (8, 9):
        return "stop" if gap > 2 else "warn"
    return None


def _span(rest: np.ndarray) -> float:
    """The range of the other values, ignoring a large code at their far end."""
    far = len(rest) > 2 and abs(rest[0]) in _LARGE and rest[1] - rest[0] > rest[-1] - rest[1]
    return float(rest[-1] - rest[int(far)])


def _small_negative(code: float, rest: np.ndarray, piled: bool, rows: int) -> str | None:
    """-1 to -9, below values that are otherwise never negative. Signs are flipped here."""
    if rest[-1] > 0 or len(rest) < 2:
        return None
    if code >= 7:
        return "stop" if rows > 1 or code - rest[-1] > rest[-1] - rest[0] else None
    if rest[-1] < 0 and -rest[0] > code + 1 and rows > 1:
        return "stop" if len(rest) > 3 else None
    return "warn" if piled and len(rest) > 12 else None
