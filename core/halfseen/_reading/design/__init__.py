"""A table's design: the user's declarations, completed by what the table shows.

Declared columns never become variables. The others are typed first, since a guess needs to know
whether rows resemble each other.
"""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from halfseen._base.errors import HalfseenError
from halfseen._data.column import Column
from halfseen._data.design import ROLES, Design
from halfseen._data.table import Table
from halfseen._reading.columns import Columns
from halfseen._reading.design import dependence, naming, nesting
from halfseen._reading.design.candidates import Candidates
from halfseen._reading.design.parts import Parts
from halfseen._reading.findings import Findings
from halfseen._reading.options import ReadOptions
from halfseen._reading.sheet import Sheet


def declared(sheet: Sheet, options: ReadOptions, found: Findings) -> Parts:
    parts = Parts(sheet, options, found)
    for role, name in options.roles().items():
        parts.give(role, name)
    for name, event in options.censored.items():
        parts.censor(name, event)
    return parts


def completed(parts: Parts, typed: Columns, variables: Collection[str]) -> Columns:
    """Guess what is not declared, and return the columns that remain. `variables` are those that
    the job asks about, which no guess takes."""
    if not parts.options.independent:
        candidates = Candidates(parts, typed, variables)
        for guess in (naming.survey, naming.censoring, dependence.groups, dependence.times):
            guess(candidates)
        dependence.repeats(candidates)
    usable = {j: c for j, c in typed.usable.items() if c.name not in parts.found.left_out}
    times = {j: _as_time(c, parts) for j, c in usable.items() if c.name in parts.censored}
    return replace(typed, usable=usable | times)


def _as_time(column: Column, parts: Parts) -> Column:
    if column.kind == "nominal":
        raise HalfseenError(f"The censored time {column.name!r} must be numbers, not categories.")
    return replace(column, kind="continuous", levels=(), acts=None)


def attached(table: Table, parts: Parts) -> Table:
    """The table with its design, and without the columns that only restate the time."""
    for name in parts.censored.keys() - {*table.names} - parts.found.problems.keys():
        raise HalfseenError(
            f"The censored time {name!r} was left out ({parts.found.left_out.get(name)}). Put it "
            "back with keep (--keep), or remove it from censored."
        )
    group, time, weight, strata = map(parts.names.get, ROLES)
    design = Design(group, time, weight, strata, parts.censored, parts.endings, parts.repeats)
    if not design:
        return table
    rows = parts.rows()
    grouped = design.group is not None or design.repeats
    table = replace(table, design=replace(design, rows=rows, groups=len(rows.counts) * grouped))
    with np.errstate(all="ignore"):
        return nesting.described(table, parts.found)
