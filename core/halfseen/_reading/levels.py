"""Whether a set of labels makes a variable, and if so of which kind and in which order."""

import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from halfseen._base.errors import HalfseenError, listing
from halfseen._base.names import canonical
from halfseen._data.column import Column, Kind
from halfseen._reading import codes, remedies
from halfseen._reading.cells import fold, number, tidy
from halfseen._reading.findings import Findings, Unusable
from halfseen._reading.limits import MAX_LEVELS
from halfseen._reading.options import ReadOptions
from halfseen._reading.orders import non_answers, recognise
from halfseen._reading.vocabulary import suggests

MOST_GUESSED = 60
"""A column with more levels is nominal only if the user says so."""


class Source(NamedTuple):
    """What the input says of a column: its levels come in order, which may be only that of a
    file's codes, or they are categories even if they look like numbers."""

    ordered: bool
    coded: bool
    categorical: bool


def key(label: Any) -> Any:
    """What makes two labels the same level: "12.0" is 12, and "Yes" is "yes"."""
    value = number(label)
    return fold(label) if math.isnan(value) or abs(value) > 2**53 else value


def column(name: str, kind: Kind, levels: Sequence[Any], guessed: bool) -> Column:
    return Column(name, "binary" if len(levels) == 2 else kind, tuple(levels), guessed)


def choose(
    name: str,
    labels: list[Any],
    counts: np.ndarray,
    source: Source,
    options: ReadOptions,
    found: Findings,
) -> tuple[list[int], Column] | str:
    """The positions of the labels in the order of their codes, and the column; or the reason to
    leave it out."""
    texts = [tidy(label) for label in labels]
    declared = name in options.nominal or name in options.ordinal
    if not declared and len(texts) <= MOST_GUESSED:
        _refuse_codes(name, texts, counts, options)
    order = _order(name, texts, source, options, found)
    if order is not None:
        guessed = not declared and (source.coded or not source.ordered)
        return order, column(name, "ordinal", [labels[i] for i in order], guessed)
    if not options.insists_on(name) and (reason := why_unusable(name, texts, counts)):
        return reason
    if len(labels) > 2 and name in options.ordinal:
        raise HalfseenError(
            f"The order of {name!r} cannot be told from its levels. Give them from the lowest "
            f"up, by rearranging {remedies.for_values('ordinal', name, sorted(texts)[:12])}."
        )
    if len(labels) > MAX_LEVELS:
        raise HalfseenError(
            f"Column {name!r} has {len(labels):,} levels, and a nominal variable may have "
            f"{MAX_LEVELS}. Merge levels, give them an order (--ordinal), or leave it out with "
            f"{remedies.for_column('drop', name)}."
        )
    if len(labels) > 2 and not declared:
        found.guess("nominal", name, f"{len(labels)} levels")
        _point_out_non_answers(name, texts, found)
    place = {text: i for i, text in enumerate(canonical(map(str.casefold, texts)))}
    order = sorted(range(len(texts)), key=lambda i: (place[texts[i].casefold()], texts[i]))
    return order, column(name, "nominal", [labels[i] for i in order], not declared)


def _refuse_codes(name: str, texts: list[str], counts: np.ndarray, options: ReadOptions) -> None:
    """A level such as -99 beside "yes" and "no", or beside 1, 2 and 3."""
    values = np.array([number(text) for text in texts])
    suspects = sorted(values[~np.isnan(values)].tolist())
    if len(suspects) == len(texts):
        suspicion = codes.suspect(np.repeat(values, counts))
        suspects = suspicion.codes if suspicion and suspicion.verdict == "stop" else []
    elif not codes.CUSTOMARY.issuperset(suspects) or recognise(texts):
        return
    else:
        suspects = [code for code in suspects if tidy(code) in texts]  # "007" is text
    if odd := options.unsettled(name, suspects):
        raise HalfseenError(codes.question(name, odd, "among its levels"))


def _order(
    name: str, texts: list[str], source: Source, options: ReadOptions, found: Findings
) -> list[int] | None:
    """The order that the input gives or that the labels show, if any."""
    several = len(texts) > 2
    if name in options.nominal and several:
        return None
    if source.ordered:
        if source.coded and several and name not in options.ordinal:
            found.guess("coded-order", name)
        return list(range(len(texts)))
    if len(texts) > MAX_LEVELS:
        return _serial_order(texts) if options.insists_on(name) else None
    numbers = not any(math.isnan(number(text)) for text in texts)
    if source.categorical and numbers and several and name not in options.ordinal:
        return None
    order = recognise(texts)
    if order is not None and several:
        found.guess("order", name, " < ".join(texts[i] for i in order))
    return order


def _serial_order(texts: list[str]) -> list[int] | None:
    """The order of an identifier that was put back, if it is one text around a number."""
    parts = [re.split(r"(\d{1,15})", text, maxsplit=1) for text in texts]
    if any(part[::2] != parts[0][::2] or len(part) < 3 for part in parts):
        return None
    return sorted(range(len(texts)), key=lambda i: int(parts[i][1]))


def why_unusable(name: str, labels: Sequence[Any], counts: np.ndarray) -> str | None:
    """Why unordered labels, seen `counts` times each, are no nominal variable."""
    rows, distinct = counts.sum(), len(counts)
    words = np.mean([len(str(label).split()) for label in labels])
    once = np.mean(counts == 1)
    if distinct > 2 and (words >= 5 or suggests(name, "remark")) and once >= 0.2:
        return Unusable.FREE_TEXT
    if distinct > 2 and (2 * distinct > rows or (distinct > 20 and suggests(name, "identifier"))):
        return Unusable.FREE_TEXT if words >= 4 else Unusable.IDENTIFIER
    return Unusable.MANY_LEVELS if distinct > min(MOST_GUESSED, max(rows / 4, 10)) else None


def _point_out_non_answers(name: str, texts: list[str], found: Findings) -> None:
    evasive = non_answers(texts)
    answers = [text for text in texts if text not in evasive]
    if evasive and len(answers) > 1 and recognise(answers):
        found.note(
            "non-answer",
            f"{name!r} would be ordered but for {listing(evasive)}. To count that as missing, use "
            f"{remedies.for_values('na', name, sorted(evasive))}.",
            [name],
            "guess",
        )
