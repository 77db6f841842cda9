"""Recognising the order of text levels from what they say. The alphabet is never an order.

Each rule scores every label, or gives up; a rule holds if no two labels tie.
"""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from halfseen._reading.cells import fold, number
from halfseen._reading.vocabulary import WORDS

_NUMBERED = re.compile(r"\(?(-?\d+)\)?(?: ?[-.:=)] ?| )(\D+)")
_FIGURE = re.compile(r"(?:(?<![\w. ])-|(?<=to )-|(?<=, )-)?(?:\d+(?:,\d{3})*(?:\.\d+)?|inf\b)k?")
_BELOW = re.compile(WORDS["below"])
_ABOVE = re.compile(WORDS["above"])
_FILLER = re.compile(WORDS["filler"])
_PERIOD = re.compile(rf"(?<![a-z])({'|'.join(WORDS['days'])})s?\b")
_COUNT = re.compile(rf"\b(?:{'|'.join(WORDS['counts'])})\b")
_ADVERB = {"daily": "day", "annually": "year"} | {f"{unit}ly": unit for unit in WORDS["days"]}


def recognise(labels: Sequence[str]) -> list[int] | None:
    """The positions of `labels` from the lowest level up, or None if they show no order."""
    for scores in _scorings([fold(label) for label in labels]):
        if scores is not None and None not in scores and len(set(scores)) == len(labels):
            return sorted(range(len(labels)), key=scores.__getitem__)
    return None


def non_answers(labels: Sequence[str]) -> list[str]:
    """The labels, such as "Don't know", that have no place on a scale."""
    return [label for label in labels if re.fullmatch(WORDS["non_answer"], _words(fold(label)))]


def _scorings(texts: list[str]) -> Iterator[Sequence[Any] | None]:
    numbered = [_NUMBERED.fullmatch(text) for text in texts]
    phrases = [_words(text) for text in texts]
    if all(numbered):  # "1 = poor": the words must bear the numbers out
        phrases = [_words(match[2]) for match in numbered if match]
    if not non_answers(phrases):
        yield _graded(phrases)
        yield from (_each(phrases, _step_in(scale)) for scale in WORDS["scales"])
        yield _each(texts, _rate)
        yield _amounts(texts)
        yield _ranks([_words(text) for text in texts])
        yield _anchored(texts)


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|[+<>]", re.sub("['\u2019]", "", text)))


def _each(texts: list[str], score: Callable[[str], float | None]) -> list[float] | None:
    scores = []
    for text in texts:
        if (value := score(text)) is None:
            return None
        scores.append(value)
    return scores


def _step_in(scale: Sequence[str]) -> Callable[[str], int | None]:
    return lambda text: next((i for i, step in enumerate(scale) if re.fullmatch(step, text)), None)


def _graded(phrases: list[str]) -> list[float] | None:
    """Strengths of one word or of two opposites: "slightly agree", "very unlikely", "neutral"."""
    parts = {phrase: _strength(phrase) for phrase in phrases}
    parts = {p: part for p, part in parts.items() if not re.fullmatch(WORDS["neutral"], p)}
    stems = sorted({stem for _, stem in parts.values() if stem}, key=len, reverse=True)
    low = _low_end(stems) if len(stems) == 2 else ""
    if len(stems) > 2 or low is None or (not stems and len(parts) < 2):
        return None
    scores = {
        p: -strength if low and stem == low else strength for p, (strength, stem) in parts.items()
    }
    if len(parts) < len(phrases) and not min(scores.values()) < 0 < max(scores.values()):
        return None  # a middle needs a level on either side
    return [scores.get(phrase, 0) for phrase in phrases]


def _strength(phrase: str) -> tuple[int, str]:
    for modifier in sorted(filter(None, WORDS["strengths"]), key=len, reverse=True):
        if f"{phrase} ".startswith(f"{modifier} "):
            return WORDS["strengths"][modifier], phrase[len(modifier) :].strip()
        if phrase.endswith(f" {modifier}"):
            return WORDS["strengths"][modifier], phrase[: -len(modifier)].strip()
    return WORDS["strengths"][""], phrase


def _low_end(stems: list[str]) -> str | None:
    if re.fullmatch(f"(dis|un|in|im|ir|non ?){re.escape(stems[1])}", stems[0]):
        return stems[0]
    for low, high in (stems, stems[::-1]):
        if any(re.fullmatch(a, low) and re.fullmatch(b, high) for a, b in WORDS["opposites"]):
            return low
    return None


def _digits(text: str) -> str:
    return _COUNT.sub(lambda word: str(WORDS["counts"][word[0]]), text)


def _figures(text: str) -> list[float]:
    return [number(f.rstrip("k")) * 1000 ** f.endswith("k") for f in _FIGURE.findall(text)]


def _rate(text: str) -> float | None:
    """Times a day: "never", "less than monthly", "2-3 times a week", "every day"."""
    if text in WORDS["never"]:
        return 0
    if text in WORDS["rarely"]:
        return 1e-9
    text = re.sub(r"\w+ly\b", lambda w: f"a {_ADVERB[w[0]]}" if w[0] in _ADVERB else w[0], text)
    period = re.search(rf"(?:\b(?:a|an|per|each|every) |/)(few |\d+ )?{_PERIOD.pattern}", text)
    if period is None:
        return None
    before = re.sub(r"\b(?:few|several|multiple)\b", "3", _digits(text[: period.start()]))
    counts = _figures(before) or [1]
    days = WORDS["days"][period[2]] * float((period[1] or "1").replace("few", "3"))
    below = _BELOW.search(text) or re.match("almost|nearly", text)
    nudge = 0.99 if below else 1.01 if _ABOVE.search(text) else 1
    return nudge * sum(counts) / len(counts) / days if days else None


def _amounts(texts: list[str]) -> list[tuple[float, float]] | None:
    """Ranges in one unit that do not overlap: "under 5", "5-9", "10+"."""
    texts = [
        re.sub(r"\ban? (?=\w+$)", "1 ", re.sub("[\u2013\u2014]", "-", _digits(t))) for t in texts
    ]
    texts = [re.sub(r"^([(\[][^,]+),(?=[^,]+[)\]]$)", r"\1, ", text) for text in texts]  # (0,100]
    if not all(1 <= len(_figures(text)) <= 2 for text in texts):
        return None
    ends = [[_unit(part) for part in _FIGURE.split(text)] for text in texts]
    units = {re.sub("^(st|nd|rd|th)$|s$", "", parts[-1]) for parts in ends}
    if any(parts[0] for parts in ends) or len(units - {""}) > 1:
        return None  # "site 1" is no amount, and "5 kg" is not compared with "300 g"
    usual = min(
        (WORDS["days"][unit] for text in texts for unit in _PERIOD.findall(text)), default=1
    )
    ranges = [_range(text, usual) for text in texts]
    apart = all(a[0] <= a[1] <= b[0] <= b[1] for a, b in pairwise(sorted(ranges)))
    return ranges if apart else None


def _unit(text: str) -> str:
    for known in (_BELOW, _ABOVE, _PERIOD, _FILLER):
        text = known.sub(" ", text)
    return "".join(text.split())


def _range(text: str, usual: float) -> tuple[float, float]:
    figures = _figures(text)
    if len(figures) == 2 and re.search(r"\dk\b", text) and figures[0] < 1000 <= figures[1]:
        figures[0] *= 1000 if figures[0] * 1000 < figures[1] else 1  # 20-40k
    days = [WORDS["days"][unit] for unit in _PERIOD.findall(text)] or [usual]
    low, high = figures[0] * days[0], figures[-1] * days[-1]
    if len(figures) == 1 and _BELOW.search(text):
        return (0 if high > 0 else -math.inf), high
    return (low, math.inf) if len(figures) == 1 and _ABOVE.search(text) else (low, high)


def _ranks(phrases: list[str]) -> list[tuple[int, str]] | None:
    """Numbered steps such as "stage IIa", "grade 3" or "Q1", and bare Roman numerals."""
    pattern = rf"(?:({WORDS['steps']}) ?)?(\d+|{'|'.join(WORDS['roman'])})([abc]?)"
    found = [match for phrase in phrases if (match := re.fullmatch(pattern, phrase))]
    if len(found) < len(phrases) or len({match[1] for match in found}) > 1:
        return None
    if not found[0][1] and not any(match[2] == "ii" for match in found):
        return None
    return [(int(m[2]) if m[2].isdigit() else WORDS["roman"].index(m[2]) + 1, m[3]) for m in found]


def _anchored(texts: list[str]) -> list[int] | None:
    """A numbered scale with words at its ends: "1 - not at all", "2", ..., "7 - very"."""
    found = [m for text in texts if (m := re.fullmatch(r"(\d+)(\D*)|(\D+)\((\d+)\)", text))]
    steps = [int(match[1] or match[4]) for match in found]
    if len(found) < len(texts) or max(steps) - min(steps) >= len(steps):
        return None
    worded = {step for step, m in zip(steps, found, strict=True) if m[2] or m[3]}
    return steps if {min(steps), max(steps)} <= worded and len(worded) < len(steps) else None
