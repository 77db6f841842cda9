"""Completed tables in plain words, for the terminal and the page."""

from collections.abc import Iterator, Mapping

import pandas as pd

from halfseen._inference.completion.shifts import FARTHEST
from halfseen._report.words import count, short
from halfseen._results.imputation import Imputation, PooledModel

_NAMED = 6
_MODELS = {"gaussian": "linear", "binomial": "logistic", "poisson": "Poisson", "cox": "Cox"}
_SCALES = {"binomial": "log odds ratios", "poisson": "log rate ratios", "cox": "log hazard ratios"}


def remarks(imputation: Imputation) -> Iterator[str]:
    if terms := imputation.diagnostics.get("terms"):
        kept = [
            f"{y} with {' times '.join(names) if len(names) > 1 else f'a curve in {names[0]}'}"
            for y, *names in (map(short, term) for term in terms[:_NAMED])
        ]
        rest = f"; and {len(terms) - _NAMED} more" * (len(terms) > _NAMED)
        yield f"The tables keep what the data show beyond straight lines: {'; '.join(kept)}{rest}."
    yield from shift(imputation.shift)


def shift(sizes: Mapping[str, float]) -> Iterator[str]:
    if sizes:
        moves = ", ".join(f"{name} by {size:+g}" for name, size in sizes.items())
        yield f"The imputed values were shifted, in standard deviations: {moves}."


def model(pooled: PooledModel) -> str:
    scale = f" The coefficients are {_SCALES[pooled.family]}." if pooled.family in _SCALES else ""
    return (
        f"A {_MODELS[pooled.family]} regression, {pooled.formula}, was fitted to "
        f"{count(pooled.n, 'row')} with {pooled.errors} standard errors, and pooled by Rubin's "
        f"rules.{scale}"
    )


def tipping(points: pd.DataFrame | None, finding: str | None) -> Iterator[str]:
    if points is None:
        return
    if points.empty:
        yield f"No variable behind {finding} has gaps that could be shifted."
    for name, own in points.groupby("column", sort=False):
        ways = [
            f"{abs(size):.2f} standard deviations {'higher' if way == 'up' else 'lower'}"
            for way, size in own[["direction", "shift"]].dropna().to_numpy()
        ]
        yield (
            f"The verdict on {finding} changes if the missing values of {name} are "
            f"{', or '.join(ways)} than imputed."
            if ways
            else f"The verdict on {finding} stands for any shift of up to {FARTHEST:g} standard "
            f"deviations in the missing values of {name}."
        )


def predictors(found: Mapping[str, float]) -> str:
    return ", ".join(f"{name} ({r:+.2f})" for name, r in found.items()) or "nothing beyond chance"
