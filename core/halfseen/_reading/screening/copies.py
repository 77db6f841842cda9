"""Columns that are a monotone function of another, and so share its latent variable.

If y is such a function of x, any two rows that differ in y differ in x too, always the same way.
Two matrix products count that for every pair of columns at once, on random pairs of rows.
"""

import math
from typing import Literal

import numpy as np

from halfseen._base.errors import listing
from halfseen._reading.findings import Findings, first_few
from halfseen._reading.screening.variables import Variables

_ENOUGH = 24  # agreeing pairs of rows that make a suspect
_CHANCE = 20  # in nats: a match rarer than this, over all pairs of columns, is no accident
_NO_NOISE = 200  # in nats: nor can it come from a correlation that is merely high


def screen_copies(variables: Variables, found: Findings) -> None:
    suspects = _suspects(variables)
    involved = sorted(suspects, key=lambda j: _preference(variables, j))
    bar = _CHANCE + 2 * math.log(max(len(variables.names), 1))
    names, copies, close = variables.names, dict[str, list[str]](), []
    for place, x in enumerate(involved):
        for y in (y for y in involved[place + 1 :] if y in suspects[x]):
            if names[x] in found.left_out or names[y] in found.left_out:
                continue
            relation = _relation(variables.values(x), variables.values(y), bar)
            source, copy = (names[y], names[x]) if relation == "finer" else (names[x], names[y])
            if relation == "close" or (relation and copy in variables.kept):
                close.append((source, copy))
            elif relation:
                copies.setdefault(source, []).append(copy)
                found.left_out[copy] = f"a copy of {source!r}"
                found.copies[copy] = source
    _report(copies, close, found)


def _preference(variables: Variables, j: int) -> tuple[bool, int, int, int]:
    """Keep what the user names, else what has the fewest gaps, else the shortest name."""
    name = variables.names[j]
    return name not in variables.kept, -variables.observed(j), len(name), j


def _suspects(variables: Variables) -> dict[int, set[int]]:
    """The possible copies of each variable. Sparse columns get more pairs of rows."""
    n = len(variables.rows)
    ordered = np.flatnonzero([column.kind != "nominal" for column in variables.columns])
    half = min(n // 2, 256)
    sample = variables.head(2 * half)[ordered]
    alive, tried = _agreement(sample[:, :half], sample[:, half:])
    unsure = alive & (tried < _ENOUGH)
    again = np.flatnonzero(unsure.any(axis=0) | unsure.any(axis=1))
    if len(again):
        pairs = min(4 * n, int(2e10 / len(again) ** 2))
        rows = np.random.default_rng(0).integers(n, size=(2, pairs))
        sample = variables.sample[ordered[again]]
        still, more = _agreement(sample.take(rows[0], axis=1), sample.take(rows[1], axis=1))
        square = np.ix_(again, again)
        alive[square] &= still
        tried[square] += more
    alive &= tried >= min(_ENOUGH, n)
    suspects: dict[int, set[int]] = {}
    for x, y in ordered[np.argwhere(alive)].tolist():
        suspects.setdefault(x, set()).add(y)
        suspects.setdefault(y, set()).add(x)
    return suspects


def _agreement(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Whether y (row) may follow x (column), and on how many pairs of rows that was tried."""
    signs = (first > second).astype(np.float32) - (first < second)
    seen = ~(np.isnan(first) | np.isnan(second))
    if seen.all():
        tried = np.abs(signs).sum(axis=1, keepdims=True).repeat(len(signs), axis=1)
    else:
        tried = np.abs(signs) @ seen.T.astype(np.float32)
    alive = np.abs(signs @ signs.T) >= 0.95 * tried  # rounding may tie a few
    np.fill_diagonal(alive, False)
    return alive, tried


def _relation(x: np.ndarray, y: np.ndarray, bar: float) -> Literal["copy", "finer", "close"] | None:
    """y is a "copy" of x or a grouping of it; x is a grouping of a "finer" y; or they are "close":
    they match, but that may be chance, or leaving one out would lose many rows."""
    seen_x, seen_y = ~np.isnan(x), ~np.isnan(y)
    both = seen_x & seen_y
    (xs, x), (ys, y) = (np.unique(v[both], return_inverse=True) for v in (x, y))
    steps = np.diff(np.unique(x * len(ys) + y) % len(ys))
    falling = np.diff(np.unique(x * len(ys) + (len(ys) - 1 - y)) % len(ys))
    if min(len(xs), len(ys)) < 2 or (steps.min() < 0 and falling.min() < 0):
        return None
    cells, coarse = len(steps) + 1, min((x, y), key=np.max)
    surprise = math.lgamma(len(x) + 1) - sum(math.lgamma(k + 1) for k in np.bincount(coarse))
    if min(len(xs), len(ys)) >= 0.9 * cells:
        linear = len(xs) == len(ys) > 5 and _is_linear(xs, ys)
        if surprise < bar and not linear:
            return None
        return "copy" if 2 * len(x) >= seen_y.sum() else "close"
    rounded = min(len(xs), len(ys)) > 10  # such as whole inches beside whole centimetres
    if surprise < bar or not (rounded or max(len(xs), len(ys)) == cells):
        return None
    if not rounded and _lie_apart(xs[x] if coarse is y else ys[y], coarse):
        return None
    if surprise < _NO_NOISE or len(x) < 0.75 * (seen_y if coarse is y else seen_x).sum():
        return "close"
    return "copy" if coarse is y else "finer"


def _lie_apart(values: np.ndarray, groups: np.ndarray) -> bool:
    """Whether the values thin out between the groups. Then the groups made them, and are no cut."""
    order = np.argsort(values, kind="stable")
    values, ends = values[order], np.flatnonzero(np.diff(groups[order], prepend=-1, append=-1))
    reach = max(np.diff(ends).min() // 10, 5)
    if np.diff(ends).min() < 4 * reach:
        return False
    cuts, middles = ends[1:-1], (ends[:-1] + ends[1:]) // 2
    across, within = (values[at + reach] - values[at - reach] for at in (cuts, middles))
    return bool(within.min() > 0 and (across > 3 * np.maximum(within[:-1], within[1:])).all())


def _is_linear(xs: np.ndarray, ys: np.ndarray) -> bool:
    xs, ys = ((v - v[0]) / (v[-1] - v[0]) for v in (xs, ys))
    return bool(np.allclose(xs, ys) or np.allclose(xs, 1 - ys[::-1]))


def _report(copies: dict[str, list[str]], close: list[tuple[str, str]], found: Findings) -> None:
    if copies:
        groups = [f"{listing(others)} (of {source!r})" for source, others in copies.items()]
        found.note(
            "copy",
            f"Left out as a copy, rescaling or grouping: {first_few(groups, '; ')}. To use "
            "another of a group, name the one that was kept in drop (--drop).",
            [name for source, others in copies.items() for name in (source, *others)],
            "guess",
        )
    if close:
        pairs = first_few([f"{a!r} and {b!r}" for a, b in close], "; ")
        found.note(
            "copy",
            f"These follow each other exactly wherever both are seen: {pairs}. Both are used, so "
            "either may hide the other's edges; if one is derived, name it in drop (--drop).",
            [name for pair in close for name in pair],
        )
