"""The knowledge that a search obeys: the user's, completed by what the columns' names say."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from halfseen._base.errors import listing
from halfseen._base.names import canonical
from halfseen._base.notes import Note
from halfseen._data.design import Design
from halfseen._data.knowledge import Knowledge
from halfseen._inference.explain import remaining_relation
from halfseen._reading.vocabulary import suggests
from halfseen._results.graph import Graph

_ITEMS = 3  # this many names that differ only in a number are the items of a scale
_STRONG = 5.0  # standard errors
_SHOWN = 8


def completed(
    given: Knowledge, names: Sequence[str], design: Design
) -> tuple[Knowledge, tuple[Note, ...]]:
    """A lone tier comes before all other variables, and open `exogenous` is guessed. A censored
    time ends after the rest was measured, so it is an outcome unless the knowledge places it."""
    given, names = given.of_nodes(design), [name for name in names if name not in design.lagged]
    placed = {*given.outcomes, *(given.exogenous or ()), *(a for a, _ in given.required)}
    placed = placed.union(*given.tiers)
    if ends := [name for name in names if name in design.censored and name not in placed]:
        given = given.replace(outcomes=[*given.outcomes, *ends])
    tiers = [tier for tier in given.tiers if tier]
    if len(tiers) == 1:
        first = {*tiers[0], *(given.exogenous or ())}
        rest = [name for name in canonical(names) if name not in first]
        given = given.replace(tiers=[tiers[0], rest] if rest else tiers)
    if given.exogenous is not None:
        return given, ()
    guess = tuple(_exogenous(given, names))
    message = (
        f"Taken by name as exogenous, so that no other variable is their cause: {listing(guess)}. "
        'To overrule that, give your own list as exogenous (--exogenous), or none: [] or "".'
    )
    notes = (Note("exogenous", message, guess, "guess"),) if guess else ()
    return given.replace(exogenous=guess), notes


def _exogenous(given: Knowledge, names: Sequence[str]) -> Iterator[str]:
    """The names of what is fixed at birth, unless the user's knowledge has room for a cause."""
    caused = {*given.outcomes, *(b for _, b in given.required), *(a for a, _ in given.forbidden)}
    caused = caused.union(*[tier for tier in given.tiers if tier][1:])
    stems = {name: re.sub(r"[\W_]*\d+$", "", name) for name in names}
    alike = Counter(stems.values())
    for name in canonical(names):
        if suggests(stems[name], "exogenous") and alike[stems[name]] < _ITEMS:
            yield from () if name in caused else (name,)


def disputes(graph: Graph, guessed: bool) -> tuple[Note, ...]:
    """A warning of the banned arrows and edges that the data speak strongly for."""
    found: list[tuple[str, str, str]] = []
    if graph.uncertainty is not None:
        arrows = np.argwhere(graph.uncertainty.disputed)
        found += [(graph.names[i], "->", graph.names[j]) for i, j in arrows]
    known, told = graph.knowledge, {frozenset(claim[::2]) for claim in found}
    apart = [
        *known.nonadjacent,
        *(pair for pair in known.forbidden if pair[::-1] in known.forbidden),
    ]
    for a, b in sorted({tuple(canonical(pair)) for pair in apart if {*pair} <= {*graph.names}}):
        i, j = graph.pair(a, b)
        if (
            {a, b} not in told
            and not graph.marks[i, j]
            and remaining_relation(graph, i, j) > _STRONG
        ):
            found.append((a, "--", b))
    if not found:
        return ()
    shown = ", ".join(f"{a!r} {mark} {b!r}" for a, mark, b in found[:_SHOWN])
    message = (
        f"The data speak strongly against the knowledge, which rules out {shown}"
        f"{' and more' * (len(found) > _SHOWN)}. It was obeyed; check it"
        f"{', and what was taken as exogenous' * guessed}. If it is right, a hidden cause or the "
        "way in which the rows were chosen may be at work."
    )
    names = tuple(dict.fromkeys(name for claim in found for name in claim[::2]))
    return (Note("knowledge-disputed", message, names),)
