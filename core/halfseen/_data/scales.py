"""Scales: sets of items that each measure one construct."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from halfseen._base.errors import HalfseenError, listing, unknown
from halfseen._data.design import Design, lag_of

T = TypeVar("T")
Items = Mapping[str, Sequence[str]]
"""Each scale's items, by its name."""


@dataclass(frozen=True)
class Scale:
    """`loadings` are the items' correlations with the construct, and negative for a reversed one.
    `omega` is the reliability of their sum; a lone item is taken as it is, and has 1."""

    name: str
    items: tuple[str, ...]
    loadings: tuple[float, ...]
    omega: float

    @property
    def reversed(self) -> tuple[str, ...]:
        return tuple(item for item, sign in zip(self.items, self.loadings, strict=True) if sign < 0)


def owners(scales: Items) -> dict[str, str]:
    """The scale of each item, and the lag of that for each item's lag."""
    own = {item: name for name, items in scales.items() for item in items}
    return own | {lag_of(item): lag_of(name) for item, name in own.items()}


def nodes(names: Iterable[str], scales: Items) -> list[str]:
    """The names with each scale in the place of its first item."""
    own = owners(scales)
    return [*dict.fromkeys(own.get(name, name) for name in names)]


def refuse_items(named: Iterable[str], scales: Items) -> None:
    own = owners(scales)
    for item in (name for name in named if name in own and name not in scales):
        raise HalfseenError(f"{item!r} is an item of the scale {own[item]!r}. Name the scale.")


def check(
    scales: Items, names: Sequence[str], unordered: Collection[str], left_out: Collection[str],
    design: Design,
) -> None:  # fmt: skip
    """Refuse scales that these variables cannot make."""
    seen: dict[str, str] = {}
    for name, items in scales.items():
        for item in items:
            if item in left_out:
                raise HalfseenError(
                    f"The item {item!r} of the scale {name!r} was left out of the table. `halfseen "
                    "check` says why. Put it back with keep (--keep), or take it out of the scale."
                )
            if item not in names or item in design.lagged:
                raise unknown(f"item of the scale {name!r}:", item, names)
            if item in seen:
                where = (
                    f"twice in {name!r}"
                    if seen[item] == name
                    else f"in both {seen[item]!r} and {name!r}"
                )
                raise HalfseenError(f"The item {item!r} is {where}. An item may count only once.")
            seen[item] = name
        _check_members(name, items, unordered, design)
    for name in (name for name in scales if name in names and name not in seen):
        raise HalfseenError(
            f"The scale {name!r} has the name of a column. Rename it, or drop that."
        )
    if len(nodes(names, scales)) < 2:
        raise HalfseenError("A graph needs two nodes, but every variable is in the one scale.")


def _check_members(
    name: str, items: Sequence[str], unordered: Collection[str], design: Design
) -> None:
    if not items:
        raise HalfseenError(f"The scale {name!r} has no items. Give it some, or remove it.")
    odd = [item for item in items if item in unordered or item in design.censored]
    if odd and len(items) > 1:
        raise HalfseenError(
            f"The scale {name!r} holds {listing(odd)}, but an item must be ordered and not "
            "censored. Give its levels an order with ordinal (--ordinal), or take it out."
        )
    if len({*design.of_groups(items)}) > 1:
        raise HalfseenError(
            f"Some items of {name!r} are constant within groups, and others vary. Make two scales."
        )


def design_of(design: Design, scales: Items) -> Design:
    """The design in the scales' names. A scale's ICC is the mean of its items'."""
    own, shares = owners(scales), dict[str, list[float]]()

    def renamed(given: Mapping[str, T]) -> dict[str, T]:
        return {own.get(name, name): value for name, value in given.items()}

    for name, share in design.icc.items():
        shares.setdefault(own.get(name, name), []).append(share)
    return replace(
        design,
        censored=renamed(design.censored),
        endings=renamed(design.endings),
        constant=renamed(design.constant),
        lagged={lag: own.get(name, name) for lag, name in renamed(design.lagged).items()},
        icc={name: float(np.mean(each)) for name, each in shares.items()},
        rows=design.rows and replace(design.rows, events=renamed(design.rows.events)),
    )
