"""An effect's models, fitted on as many completed tables as its Monte Carlo error calls for."""

import itertools
from collections.abc import Iterator, Sequence
from math import ceil

import numpy as np
import pandas as pd

from halfseen._base.context import Context
from halfseen._base.notes import Note
from halfseen._inference.completion.shifts import Tables, shiftable, tipping_points
from halfseen._inference.standardisation import Contrast
from halfseen._pipeline.effect_rows import EffectRows
from halfseen._pipeline.estimating import complete
from halfseen._pipeline.outcome_model import OutcomeModel
from halfseen._pipeline.plan import Plan
from halfseen._results.imputation import Imputation

_FEWEST, _MOST = 10, 200  # imputations
_BATCH_CELLS = 2**26  # of the completed tables that are held at once
_NOISE = 0.1  # the Monte Carlo error to reach, in standard errors
Fits = list[list[list[Contrast]]]
"""For each completed table and each model, the contrasts."""


def fitted(
    rows: EffectRows,
    models: Sequence[OutcomeModel],
    plan: Plan,
    context: Context,
    notes: list[Note],
) -> tuple[np.ndarray, Fits, pd.DataFrame | None]:
    """Impute until the seed hardly matters: its error is sqrt(missing information / m). A construct
    is missing in every row. Also returns the first completed table, and any tipping points."""
    table, kept = rows.given, list[np.ndarray]()
    gaps = bool(np.isnan(table.values).any())
    open_ended = plan.open_ended if gaps else rows.latent
    fits: Fits = []
    wanted = _FEWEST if open_ended else 1
    while len(fits) < wanted:
        count = min(wanted - len(fits), max(_BATCH_CELLS // table.values.size, 2))
        tables: Sequence[np.ndarray] = [table.values] * count
        if gaps:
            filled = complete(table, plan.with_imputations(max(count, 2)), context.child(len(fits)))
            tables = filled.completed
            notes += () if fits else _of_imputation(filled)
        kept += tables if plan.choices.tipping else ()
        tables = _laid_out(rows, tables, context, len(fits))
        if not fits:
            first = tables[0]
            notes += models[0].doubts(first)
        fits += context.map(lambda values: [model.fit(values) for model in models], tables)
        if open_ended and len(fits) >= _FEWEST:
            lost = models[0].pooled([each[0] for each in fits])["missing_information"][0]
            wanted = min(ceil(lost / _NOISE**2 * (1 + 2 * (2 / len(fits)) ** 0.5)), _MOST)
    return first, fits, _tipping(rows, models[0], kept, context) if kept else None


def _laid_out(
    rows: EffectRows, tables: Tables, context: Context, done: int = 0
) -> list[np.ndarray]:
    streams = (context.child("constructs").child(k).rng() for k in itertools.count(done))
    return [*map(rows.of, tables, streams)]


def _tipping(
    rows: EffectRows, model: OutcomeModel, tables: Tables, context: Context
) -> pd.DataFrame:
    def answer(moved: Tables) -> pd.Series:
        return model.pooled(context.map(model.fit, _laid_out(rows, moved, context))).iloc[0]

    used = rows.columns_of([model.question.outcome, model.question.cause, *model.adjust])
    found = tipping_points(rows.given, tables, shiftable(rows.given, used), answer)
    if model.responses[0].family == "cox":
        found[["estimate", "lower", "upper"]] = np.exp(
            found[["estimate", "lower", "upper"]].astype(float)
        )
    return found


def _of_imputation(filled: Imputation) -> Iterator[Note]:
    yield from filled.notes
    if len(filled.completed) == 1 and filled.rows is None:
        message = (
            "The gaps were filled once, so the intervals are too narrow. Use the default imputer."
        )
        yield Note("single-imputation", message)
