"""An effect in plain words, for the terminal and the page."""

from collections.abc import Iterator, Mapping
from math import floor, log10
from typing import Any

from halfseen._inference.regressors import PER_UNIT
from halfseen._report import imputation_words
from halfseen._report.words import count, some
from halfseen._results.adjusted_effect import AdjustedEffect

_SAID = 3  # contrasts in the sentence
_ALIKE = 0.1  # answers within this share of the interval are not told apart in it


def figures(row: Mapping[Any, Any], column: str = "estimate", times: float = 1) -> list[str]:
    """An estimate and its limits, to the second digit of the interval's half width."""
    values = [times * row[key] for key in (column, "lower", "upper")]
    half = (values[2] - values[1]) / 2
    digits = min(max(1 - floor(log10(half)), 0), 12) if 0 < half < float("inf") else 2
    return [f"{value:,.{digits}f}" for value in values]


def interval(row: Mapping[Any, Any], column: str = "estimate") -> str:
    return "{} ({} to {})".format(*figures(row, column))


def sentence(effect: AdjustedEffect) -> str:
    """The main contrast, and those of the cause's other levels."""
    main, *rest = effect.contrasts.to_dict("records")
    slope = main["contrast"].startswith(PER_UNIT)
    alike = [row for row in rest if row["scale"] == main["scale"] and not slope]
    said = "; ".join(_change(effect, row) for row in [main, *alike][:_SAID])
    adjusted = some(effect.adjustment, 20)
    start = f"After adjusting for {adjusted}" if adjusted else "With no adjustment"
    low, high = effect.table["effect"].agg(["min", "max"])
    if high - low < _ALIKE * (main["upper"] - main["lower"]):
        return f"{start}, {said}."
    times = 100 if main["scale"] == "risk difference" else 1
    low, high = (figures(main | {"estimate": end}, times=times)[0] for end in (low, high))
    which = (
        "the first" if alike else "the ratio" if main["scale"] == "hazard ratio" else "the change"
    )
    return f"{start}, {said}, but other plausible graphs put {which} between {low} and {high}."


def _change(effect: AdjustedEffect, row: Mapping[Any, Any]) -> str:
    risk = row["scale"] == "risk difference"
    value, lower, upper = figures(row, times=100 if risk else 1)
    label, unit = row["contrast"].partition(f": {effect.outcome} ")[0], " percentage points" * risk
    who = f"one unit more of {effect.cause}" if label == PER_UNIT else f"{effect.cause} ({label})"
    measure = effect.measure
    if label != row["contrast"]:
        measure = f"the chance of {row['contrast'].removeprefix(f'{label}: ')}"
    span = f"95% interval {lower} to {upper}"
    if row["scale"] == "hazard ratio":
        if row["lower"] <= 1 <= row["upper"]:
            return f"{who} has no clear effect on {measure}: a ratio of {value} ({span})"
        return f"{who} multiplies {measure} by {value} ({span})"
    if row["lower"] <= 0 <= row["upper"]:
        return f"{who} has no clear effect on {measure.rstrip(',')}: {value}{unit} ({span})"
    if row["estimate"] > 0:
        return f"{who} raises {measure} by {value}{unit} ({span})"
    return f"{who} lowers {measure} by {value[1:]}{unit} (95% interval {upper[1:]} to {lower[1:]})"


def remarks(effect: AdjustedEffect) -> Iterator[str]:
    """How it was found, and what it rests on."""
    pooled = f", pooled over {count(effect.imputations, 'imputation')}" * bool(effect.imputations)
    yield f"This is the average over {count(effect.n, 'row')}, from a {effect.model}{pooled}."
    if effect.errors != "sandwich":
        yield f"The intervals are {effect.errors}."
    if effect.contrasts["scale"][0] == "hazard ratio":
        yield "The ratio is taken as the same at all times, and censoring as telling nothing more."
    yield f"It assumes that {effect.outcome} does not cause {effect.cause},"
    yield "and that no confounder is hidden."
    need = f"have to explain {effect.robustness:.1%} of the remaining variance of both"
    value = "the robustness value"
    if effect.e_values is not None:
        need = f"need a risk ratio of {effect.e_values[0]:.2f} with both"
        value = f"the E-value; {effect.e_values[1]:.2f} for the interval"
    yield f"To explain the estimate away, such a confounder would {need} ({value})."
    yield from imputation_words.shift(effect.shift)
    yield from imputation_words.tipping(effect.tipping, "the effect")
    for a, b in effect.hidden:
        yield f"A hidden common cause of {a} and {b} fits the data better than their edge."
