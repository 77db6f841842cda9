"""A table's design in plain words, for the terminal and the page."""

from collections.abc import Iterator

from halfseen._data.design import Design
from halfseen._report.words import count, short, some


def sentences(design: Design) -> Iterator[str]:
    """What each part is, and what it does to the findings."""
    group, time = short(design.group), short(design.time)
    if design.sampled:
        yield from _survey(design)
    elif design.repeats:
        yield f"The rows are copies of {design.groups:,} different ones, and each counts once."
    elif design.group is not None:
        yield (
            f"The rows fall into {count(design.groups, 'group')} by {group}. Relations are those "
            "within groups: what differs between whole groups is set aside."
        )
    if design.time is not None:
        shared = "what all groups share at a time" if design.groups else "a smooth trend"
        yield f"They are ordered by {time}, and {shared} is set aside."
    if design.lagged:
        yield "A name that ends in [t-1] is that variable at the wave before."
    if design.constant and not design.repeats:
        yield (
            f"These are constant within groups, so their relations are those among the "
            f"{design.groups:,} groups: {some([*design.constant])}."
        )
    for name, event in (design.censored | design.endings).items():
        yield (
            f"{short(name)} is the time until an event ({short(event)}). Where there was none, it "
            "is known only to be longer than recorded."
        )


def _survey(design: Design) -> Iterator[str]:
    if design.weight is not None:
        yield f"Each row counts by its {short(design.weight)}, so findings describe the population."
    units = f"{design.groups:,} units ({short(design.group)})" if design.group else "single rows"
    strata = f" within strata ({short(design.strata)})" if design.strata else ""
    yield f"Effective sample sizes and intervals allow for the sampling of {units}{strata}."
