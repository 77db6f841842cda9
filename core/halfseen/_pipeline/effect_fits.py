"""An effect's models, fitted on as many completed tables as its Monte Carlo error calls for."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

import numpy as np

from halfseen._base.context import Context
from halfseen._base.notes import Note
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
) -> tuple[np.ndarray, Fits]:
    """Impute until the seed hardly matters: its error is sqrt(missing information / m). A construct
    is missing in every row. Also returns the first completed table."""
    imputer, table = plan.imputer, rows.given
    assert imputer is not None
    gaps, own = bool(np.isnan(table.values).any()), type(imputer).model_fields.keys()
    open_ended = "m" in own - imputer.model_fields_set if gaps else rows.latent
    fits: Fits = []
    wanted = _FEWEST if open_ended else 1
    while len(fits) < wanted:
        count = min(wanted - len(fits), max(_BATCH_CELLS // table.values.size, 2))
        tables: Sequence[np.ndarray] = [table.values] * count
        if gaps:
            batch = replace(plan, imputer=imputer.replace(m=max(count, 2))) if open_ended else plan
            filled = complete(table, batch, context.child(len(fits)))
            tables = filled.completed
            notes += () if fits else _of_imputation(filled)
        streams = (context.child("constructs").child(k).rng() for k in itertools.count(len(fits)))
        tables = [*map(rows.of, tables, streams)]
        if not fits:
            first = tables[0]
            notes += models[0].doubts(first)
        fits += context.map(lambda values: [model.fit(values) for model in models], tables)
        if open_ended and len(fits) >= _FEWEST:
            lost = models[0].pooled([each[0] for each in fits])["missing_information"][0]
            wanted = min(ceil(lost / _NOISE**2 * (1 + 2 * (2 / len(fits)) ** 0.5)), _MOST)
    return first, fits


def _of_imputation(filled: Imputation) -> Iterator[Note]:
    yield from filled.notes
    if len(filled.completed) == 1 and filled.rows is None:
        message = (
            "The gaps were filled once, so the intervals are too narrow. Use the default imputer."
        )
        yield Note("single-imputation", message)
