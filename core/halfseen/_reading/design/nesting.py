"""What groups and times do to each variable: whether it varies within groups, and how much."""

from dataclasses import replace

import numpy as np

from halfseen._base.errors import HalfseenError, listing
from halfseen._data.design import lag_of
from halfseen._data.rows import Rows
from halfseen._data.table import Table
from halfseen._reading.design.cycles import with_cycles
from halfseen._reading.findings import Findings

_STEADY, _SLIPS = 0.95, 0.05  # of the groups, and of the variance: typing errors are allowed for
_EXACT = 0.01  # the share of its variance within groups that a clock leaves to rounding
_FEWEST = 10  # degrees of freedom within groups
_LAGGED = 0.25  # of the steps from wave to wave, the share that must not be a group's first


def described(table: Table, found: Findings) -> Table:
    design, rows = table.design, table.design.rows
    assert rows is not None
    if design.sampled and rows.freedom < 1:
        raise HalfseenError("The sample has only one unit, so it shows no variance. Check group.")
    if design.groups and table.n - design.groups >= _FEWEST:
        design = replace(design, icc=_intraclass(table, rows))
    if not design.nested:
        return replace(table, design=design)
    if table.n - len(rows.counts) < _FEWEST:
        raise HalfseenError(
            f"Hardly any rows share their {design.group!r}, so there is nothing within groups to "
            "analyse. If each row is one case, leave out group."
        )
    rises = {n: _rise(cells, rows) for n, cells in zip(table.names, table.values.T, strict=True)}
    constant = {name: rise for name, rise in rises.items() if rise is not None and design.groups}
    table = _without_calendar(table, rows, found)
    constant = {name: rise for name, rise in constant.items() if name in table.names}
    if constant and not design.repeats:
        clocks = ", but for the passing of time" * any(constant.values())
        message = (
            f"Constant within {design.group!r}{clocks}, so analysed on its {design.groups:,} "
            f"groups: {listing(constant)}."
        )
        found.note("constant-in-groups", message, constant, "guess")
    varying = [name for name in table.names if name not in constant]
    lagged = _lagged(table, varying, found) if design.time is not None else {}
    if (rows := with_cycles(rows, table.values)).cycles:
        periods = ", ".join(f"{period:.1f}" for period in rows.cycles)
        message = (
            f"Several columns share a cycle, which is set aside. Its length in rows: {periods}."
        )
        found.note("cycles", message, (), "guess")
    return replace(table, design=replace(design, constant=constant, lagged=lagged, rows=rows))


def _rise(cells: np.ndarray, rows: Rows) -> float | None:
    """0 for a column that is constant within groups, its slope for a clock, and otherwise None."""
    seen = ~np.isnan(cells)
    moves = np.nan_to_num(rows.centred(cells[:, None])[:, 0])
    several = np.bincount(rows.groups, seen) > 1
    changes = np.bincount(rows.groups, np.abs(moves)) > 1e-9 * np.abs(cells[seen]).max()
    steady = changes.sum() <= (1 - _STEADY) * several.sum()
    if steady and moves @ moves <= _SLIPS * cells[seen].var() * seen.sum():
        return 0.0
    if rows.times is None:
        return None
    passed = np.nan_to_num(rows.centred(np.where(seen, rows.times, np.nan)[:, None])[:, 0])
    rise = moves @ passed / (passed @ passed)
    left = ((moves - rise * passed) ** 2).sum() / (moves @ moves)
    return float(rise) if left < _EXACT else None


def _without_calendar(table: Table, rows: Rows, found: Findings) -> Table:
    """What all groups share at a time is set aside, so a column that is nothing else has to go."""
    if rows.times is None:
        return table
    moments = Rows(np.unique(rows.times, return_inverse=True)[1])
    if 2 * len(moments.counts) <= table.n:
        left = np.nansum(moments.centred(table.values) ** 2, axis=0) > 1e-12
    else:
        left = np.array([_is_more_than_time(cells, rows.times) for cells in table.values.T])
    gone = [n for n, more in zip(table.names, left, strict=True) if not more]
    if not gone:
        return table
    found.left_out |= dict.fromkeys(gone, f"follows from {table.design.time!r}")
    message = f"Left out, as they follow from the time {table.design.time!r}: {listing(gone)}."
    found.note("follows-from-time", message, gone, "guess")
    return table.select([name for name in table.names if name not in gone])


def _is_more_than_time(cells: np.ndarray, times: np.ndarray) -> bool:
    """A column that only ever rises, or falls, has the ranks of the time itself."""
    steps = np.diff((ordered := cells[times.argsort()])[~np.isnan(ordered)])
    return bool((steps > 0).any() and (steps < 0).any())


def _lagged(table: Table, varying: list[str], found: Findings) -> dict[str, str]:
    rows = table.design.rows
    assert rows is not None
    steps = rows.groups[rows.previous >= 0]
    if len(steps) - len(np.unique(steps)) < max(_LAGGED * len(steps), _FEWEST):
        message = (
            "Too few groups have three waves in a row to tell their stable levels from what one "
            "wave does to the next. So there are no lags: the relations are those among changes."
        )
        found.note("no-lags", message, ())
        return {}
    lagged = {lag_of(name): name for name in varying}
    for name in lagged.keys() & {*table.names}:
        raise HalfseenError(f"{name!r} is the name of a lag, which time adds. Drop that column.")
    return lagged


def _intraclass(table: Table, rows: Rows) -> dict[str, float]:
    """Of the values as they are; for a nominal variable, the mean over its indicators."""
    found = [
        np.mean([_share_between(cells, rows.groups) for cells in table.select([n]).expanded().T])
        for n in table.names
    ]
    return {name: round(float(share), 4) for name, share in zip(table.names, found, strict=True)}


def _share_between(cells: np.ndarray, groups: np.ndarray) -> float:
    """The restricted maximum likelihood of a random intercept, on two grids of shares."""
    seen = ~np.isnan(cells)
    cells, counts = cells[seen] - cells[seen].mean(), np.bincount(groups[seen])
    means = np.bincount(groups[seen], cells) / np.maximum(counts, 1)
    inside = ((cells - means[groups[seen]]) ** 2).sum()
    if inside <= 1e-12 * (cells @ cells):
        return 1.0
    many, sums, squares = (np.bincount(counts, part)[1:] for part in (None, means, means**2))
    sizes, low, high = np.flatnonzero(many), 0.0, 0.9999
    many, sums, squares, sizes = many[sizes], sums[sizes], squares[sizes], sizes + 1
    for _ in range(2):
        shares = np.linspace(low, high, 101)
        weights = 1 / ((shares / (1 - shares))[:, None] + 1 / sizes)
        left = inside + weights @ squares - (weights @ sums) ** 2 / (weights @ many)
        deviance = (len(cells) - 1) * np.log(left) + np.log(weights @ many) - np.log(weights) @ many
        best = int(deviance.argmin())
        low, high = shares[max(best - 1, 0)], shares[min(best + 1, 100)]
    return float(shares[best])
