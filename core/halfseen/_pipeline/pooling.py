"""One estimate from the completed tables of any imputer.

The correlations are the mean over the imputations. A pair with gaps gets the smaller of two
sample sizes: the estimator's, scaled to the share of rows that observed the pair, and the one that
Rubin's total variance of Fisher's z implies, 1 / (1/size + (1 + 1/m) B). Each alone can claim
too much: the first when the observed rows are a poor sample, the second when a few imputations
happen to agree.
"""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from halfseen._base.context import Context
from halfseen._base.errors import listing
from halfseen._base.names import places
from halfseen._base.notes import Note
from halfseen._data.blocks import Blocks
from halfseen._data.estimate import Estimate
from halfseen._data.table import Table
from halfseen._kinds.estimator import Estimator, run_estimator
from halfseen._results.imputation import Imputation


def pooled_estimate(imputation: Imputation, estimator: Estimator, context: Context) -> Estimate:
    """Run `estimator` on each completed table, and combine the results."""
    table, m = imputation.table, len(imputation.completed)
    rows = imputation.rows
    kept = table if rows is None else replace(table, values=table.values[rows])
    estimate = partial(run_estimator if rows is None else _of_kept_rows, estimator)
    with context.progress("Estimating from each imputation", m) as advance:

        def one(number: int) -> Estimate:
            own = context.worker(number) if m > 1 else context.child("estimator")
            found = estimate(replace(table, values=imputation.completed[number]), own)
            advance()
            return replace(found, draws=None) if m > 1 else found

        each = context.map(one, range(m))
    draws = np.stack([found.correlations for found in each])
    within = np.mean([found.sizes for found in each], axis=0)
    sizes = within * (kept.overlap / kept.n)
    if m > 1:
        sizes = np.where(sizes < within, np.fmin(sizes, _rubin(draws, within, table.blocks)), sizes)
    notes = {note.code: note for found in each for note in found.notes}
    untestable = np.any([found.untestable for found in each], axis=0)
    pooled = Estimate.of(
        table,
        draws.mean(axis=0),
        np.where(untestable, 0.0, sizes),
        diagnostics={**each[0].diagnostics, "imputations": m, "imputer": imputation.diagnostics},
        notes=(*imputation.notes, *notes.values()),
        **_of_the_model(each[0]),
    )
    untestable |= pooled.untestable
    pooled = replace(pooled, n=kept.n, information=kept.n, untestable=untestable)
    if m > 1:
        return replace(pooled, draws=draws, draws_kind="imputation")
    if np.isnan(kept.values).any():
        return pooled  # an estimator's draws would treat the filled cells as observed
    return replace(pooled, draws=each[0].draws, draws_kind=each[0].draws_kind)


def _of_the_model(found: Estimate) -> dict[str, Any]:
    """What an estimator says of its model, which is alike in every completed table."""
    return {key: getattr(found, key) for key in ("curvature", "shrinkage", "recorded", "turning")}


def _rubin(draws: np.ndarray, within: np.ndarray, blocks: Blocks) -> np.ndarray:
    between = np.arctanh(draws.clip(-1 + 1e-12, 1 - 1e-12)).var(axis=0, ddof=1)
    return within / (1 + within * (1 + 1 / len(draws)) * blocks.means(between))


def _of_kept_rows(estimator: Estimator, table: Table, context: Context) -> Estimate:
    """The estimate in `table`'s layout, though deleting rows may have lost levels or columns."""
    varying = replace(table, frame=None).take(np.arange(table.n))
    if varying.columns == table.columns:
        return run_estimator(estimator, table, context)
    found = run_estimator(estimator, varying, context)
    variables = places(varying.names, table.names)
    own = [
        table.blocks.first[j]
        + (table.columns[j].levels.index(level) - 1 if level is not None else 0)
        for j, column in zip(variables, varying.columns, strict=True)
        for level in (column.levels[1:] if table.columns[j].kind == "nominal" else [None])
    ]
    correlations = np.where(np.eye(table.blocks.size), 1.0, np.nan)
    correlations[np.ix_(own, own)] = found.correlations
    sizes = np.zeros((len(table.names),) * 2)
    sizes[np.ix_(variables, variables)] = found.sizes
    notes = found.notes
    if lost := tuple(name for name in table.names if name not in varying.names):
        message = (
            f"The rows that were kept have one value of {listing(lost)}: its pairs are untestable."
        )
        notes += (Note("constant-in-kept-rows", message, lost),)
    laid_out = Estimate.of(table, correlations, sizes, diagnostics=found.diagnostics, notes=notes)
    return replace(
        laid_out,
        curvature=found.curvature,
        shrinkage=found.shrinkage,
        recorded=found.recorded,
        turning=found.turning,
    )
