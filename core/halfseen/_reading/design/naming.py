"""The parts of a design that their names give away: a survey's, and censored times."""

import shlex
from itertools import product

import numpy as np

from halfseen._base.errors import HalfseenError, listing
from halfseen._reading import cells, remedies
from halfseen._reading.design.candidates import Candidates
from halfseen._reading.vocabulary import spoken, suggests

_CELLS = 50  # weights that adjust so many cells of a population, or fewer, take as many values
_SPREAD = 0.6  # a coefficient of variation that bodies and goods seldom have


def survey(seen: Candidates) -> None:
    parts = seen.parts
    if "weight" not in parts.names:
        _weight(seen)
    if "weight" in parts.names or "strata" in parts.names:
        for role, named in (
            ("strata", seen.named("strata")),
            ("group", seen.named("sampling_unit")),
        ):
            whole = [name for name in named if parts.labels(name)[0].min() >= 0]
            if role not in parts.names and len(whole) == 1 and len(parts.labels(whole[0])[1]) > 1:
                seen.take(role, whole[0], "by its name")


def _weight(seen: Candidates) -> None:
    """Many a `weight` is a body's. A sampling weight has a mean of 1, or a few unround values."""
    clear, possible = [], []
    for name in seen.named("sampling_weight", "any_weight"):
        by_name = suggests(name, "sampling_weight") and not spoken(name).startswith("sample ")
        try:
            weights = seen.parts.weights(name)
        except HalfseenError:
            possible += [name] * by_name
            continue
        values, mean = np.unique(weights), weights.mean()
        odd, unround = ((np.abs(values.round(d) - values) > 1e-9).mean() >= 0.5 for d in (1, 2))
        few = odd and (values % 0.25).any() and len(values) <= min(_CELLS, len(weights) / 20)
        if len(values) > 1 and (by_name or few or (odd and abs(mean - 1) < 1e-3)):
            clear.append(name)
        elif suggests(name, "sampling_weight") or (unround and weights.std() > _SPREAD * mean):
            possible += [name] * (len(values) > 1)
    if len(clear) == 1 and "time" not in seen.parts.names:
        seen.take("weight", clear[0], "which looks like a sampling weight")
    elif names := clear or possible:
        doubt = f"{listing(names)} may hold sampling weights, but none were applied."
        seen.ask(doubt, remedies.option("weight", names[0]), *names)


def censoring(seen: Candidates) -> None:
    """Names that share their first word, as os_time and os_event do, go together."""
    numbers = {c.name: seen.values[j] for j, c in seen.variables.items() if c.kind == "continuous"}
    hints = ("follow_up", "duration")
    times = [
        n for n in numbers if any(suggests(n, h) for h in hints) and np.nanmin(numbers[n]) >= 0
    ]
    events = [n for n in seen.frame if any(suggests(n, h) for h in ("event", "status", "no_event"))]
    events = [n for n in events if seen.free(n) or n in seen.asked_about] if times else []
    events = [name for name in events if 2 <= len(seen.parts.labels(name)[1]) <= 4]
    times = [name for name in times if seen.free(name) or name in seen.asked_about]
    pairs = [
        (t, e) for t, e in product(sorted(times), sorted(events)) if _stem(t) == _stem(e) != ""
    ]
    if not pairs and events:
        likeliest = [t for t in times if suggests(t, "follow_up") or spoken(t) == "time"] or times
        pairs = [*product(sorted(likeliest), sorted(events))]
    for time, event in pairs:
        alone = sum(time == t or event == e for t, e in pairs) == 1
        if _settle(seen, time, event, alone) and not alone:
            return


def _stem(name: str) -> str:
    return spoken(name).rpartition(" ")[0]


def _settle(seen: Candidates, time: str, event: str, alone: bool) -> bool:
    """Take the pair, or ask about it. False if there is nothing to it."""
    labels = [cells.tidy(label) for label in seen.parts.labels(event)[1]]
    coded = labels[0] == "0" and all(label.isdigit() for label in labels)
    of_events = suggests(event, "event") or any(suggests(label, "event") for label in labels)
    plain = (
        suggests(time, "follow_up") or spoken(time) == "time" or _stem(time) == _stem(event) != ""
    )
    bare = spoken(time) == spoken(time).rpartition(" ")[2]
    if not (plain or (bare and (of_events or coded))):
        return False
    chosen = f"{event}={','.join(labels[1:])}" if coded and len(labels) > 2 else event
    clear = alone and (of_events or (coded and plain)) and not suggests(event, "no_event")
    if clear and event not in seen.asked_about:
        try:
            seen.parts.censor(time, chosen)
        except HalfseenError:
            clear = False
        else:
            others = (
                f" Each of {listing(labels[1:])} counts as the event; for one alone, give "
                f"{_flag(time, f'{event}={labels[-1]}')}."
            )
            what = f"Taken as censored: {time!r}, where {event!r} shows no event."
            seen.tell(what + others * (chosen != event), time, event)
            return True
    if not (of_events or coded or all(label.isdigit() for label in labels)):
        return False
    doubt = f"{time!r} may be a time that {event!r} censors, but is taken as an ordinary number."
    seen.ask(doubt, _flag(time, chosen if clear else f"{event}={labels[-1]}"), time, event)
    return True


def _flag(time: str, event: str) -> str:
    return f"censored={ {time: event}!r} (--censored {shlex.quote(f'{time}={event}')})"
