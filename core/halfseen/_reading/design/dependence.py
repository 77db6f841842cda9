"""The parts of a design that show in rows which resemble each other: groups, waves and copies."""

import re
from contextlib import suppress

import numpy as np
import pandas as pd

from halfseen._base.errors import HalfseenError
from halfseen._reading import remedies
from halfseen._reading.design import resemblance
from halfseen._reading.design.candidates import Candidates
from halfseen._reading.design.parts import ROW
from halfseen._reading.design.waves import on_schedule
from halfseen._reading.findings import Unusable
from halfseen._reading.vocabulary import suggests

_NAMED, _UNNAMED = 10, 20  # groups, at least; fewer do well as a nominal variable
_SHORTEST = 30  # rows of a series
_ALIKE = 0.25  # a mean intraclass correlation
_COPIED = 0.1  # of the rows


def groups(seen: Candidates) -> None:
    """Of several candidates, such as class and school, the one whose rows are most alike."""
    if "group" in seen.parts.names:
        return
    found = {}
    for name, named in _labelling(seen).items():
        codes, labels = seen.parts.labels(name)
        repeated = (np.bincount(codes + 1)[codes + 1] > 1) & (codes >= 0)
        if len(labels) < (_NAMED if named else _UNNAMED) or repeated.mean() < 0.5:
            continue
        others = [j for j, column in seen.variables.items() if column.name != name]
        ordered = not named and seen.frame[name].dtype.kind in "iuf"
        clear, share = resemblance.within_groups(seen.values, others, codes, ordered)
        many = len(codes) >= 2 * len(labels)  # labels that merely recur are mostly in pairs
        if clear >= (1 if named else max(2, len(others) / 3)) and (many or share > _ALIKE):
            found[name] = share
    if found:
        name = max(found, key=found.__getitem__)
        seen.take("group", name, "since rows that share it resemble each other")


def _labelling(seen: Candidates) -> dict[str, bool]:
    """The columns that may label groups, and whether their names say so."""
    found = dict.fromkeys(seen.named("identifier", "person", "site"), True)
    left_out, frame = seen.found.left_out, seen.frame
    for name, why in left_out.items():
        if why in (Unusable.IDENTIFIER, Unusable.MANY_LEVELS):
            found.setdefault(name, False)
    head = seen.values[:, :64]
    in_runs = (head[:, 1:] == head[:, :-1]).mean(axis=1) >= 0.4
    for j, column in seen.variables.items():
        name = column.name
        if len(column.levels) >= _UNNAMED:  # one text around a number, as in S101
            if len({re.sub(r"\d+", "0", str(level)) for level in column.levels}) == 1:
                found.setdefault(name, False)
        elif in_runs[j] and column.kind == "continuous" and not suggests(name, "quantity"):
            runs = seen.values[j][np.r_[True, np.diff(seen.values[j]) != 0]]
            if (runs % 1 == 0).all() and len(runs) == len(np.unique(runs)):
                found.setdefault(name, False)
    labels = (name for name in sorted(found) if seen.free(name))
    return {n: found[n] for n in labels if frame[n].dtype.kind != "f" or not (frame[n] % 1).any()}


def times(seen: Candidates) -> None:
    names = seen.parts.names
    if names.keys() & {"time", "weight", "strata"}:
        return
    dated = [name for name, why in seen.found.left_out.items() if why is Unusable.DATE]
    clocks = {}
    for name in dict.fromkeys(
        [*seen.named("wave"), *seen.named("clock"), *filter(seen.free, dated)]
    ):
        with suppress(HalfseenError):
            clocks[name] = seen.parts.times(name)
    if "group" in names:
        _waves(seen, clocks, dated)
    elif seen.parts.n >= _SHORTEST:
        _series(seen, clocks, dated)


def _waves(seen: Candidates, clocks: dict[str, np.ndarray], dated: list[str]) -> None:
    """A time never repeats within a group. Unlike a reaction time or a pupil's date of birth, it
    also follows a schedule, rises down the file, or dates a person's visits."""
    group, codes = seen.parts.names["group"], seen.parts.values["group"]
    order = codes.argsort(kind="stable")
    same = np.diff(codes[order]) == 0
    for name, moments in clocks.items():
        unique = not pd.DataFrame({"group": codes, "time": moments}).duplicated().any()
        rising = (np.diff(moments[order])[same] > 0).mean() > 0.95
        visits = name in dated and not suggests(group, "site")
        if unique and (rising or visits or on_schedule(moments, codes)):
            seen.take("time", name, f"which orders the rows of each {group!r}")
            return
    for name in [] if suggests(group, "site") else seen.named("wave"):
        if seen.frame[name].groupby(codes).nunique().mean() > 1.5:
            doubt = f"{name!r} may be the time, but it has gaps, no clear order or repeated waves."
            seen.ask(doubt, remedies.option("time", name) + ", which names the rows", name)
            return


def _series(seen: Candidates, clocks: dict[str, np.ndarray], dated: list[str]) -> None:
    """Uneven numbers are rather a measured time, which the other columns follow as any variable."""
    variables = {j: c for j, c in seen.variables.items() if c.kind != "nominal"}
    for name, moments in clocks.items():
        order, others = moments.argsort(), [j for j, c in variables.items() if c.name != name]
        gaps = np.diff(moments[order])
        regular = gaps.min() > 0 and (np.abs(gaps / np.median(gaps) - 1) < 0.15).mean() > 0.7
        if (
            gaps.min() > 0
            and (regular or name in dated)
            and resemblance.follow_on(seen.values, others, order)
        ):
            if regular:
                seen.take("time", name, "since each row resembles the one before")
            else:
                doubt = f"Rows that are close in {name!r} resemble each other: it may be a series."
                seen.ask(doubt, remedies.option("time", name), name)
            return
    ordered = resemblance.are_sorted(seen.values)
    keys = [j for j in seen.variables if ordered[j]]
    if resemblance.follow_on_as_filed(seen.values, [j for j in variables if j not in keys], keys):
        doubt = "Each row resembles the one before: the table may be a series, or come in batches."
        seen.ask(doubt, f"{remedies.option('time', ROW)}, or the batches' column as group")


def repeats(seen: Candidates) -> None:
    """Copies of whole rows become groups in which every column is constant."""
    parts, own = seen.parts, [*seen.variables]
    if parts.names or len(own) < 2 or not resemblance.may_repeat(seen.values, own):
        return
    codes = pd.factorize(pd.util.hash_pandas_object(pd.DataFrame(seen.values[own].T), False))[0]
    counts = np.bincount(codes)
    if len(counts) > (1 - _COPIED) * parts.n or len(counts) < _UNNAMED:
        return
    distinct = seen.values[own][:, np.unique(codes, return_index=True)[1]]
    if np.gcd.reduce(counts) > 1 or resemblance.would_differ(distinct):
        parts.repeats, parts.values["group"] = True, codes
        copies = parts.where(pd.Series(codes).duplicated().to_numpy())
        seen.tell(
            f"The {parts.n:,} rows are copies of {len(counts):,}, which each count once. The "
            f"repeats are {copies}."
        )
