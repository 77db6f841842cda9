"""From a table to completed tables, and to an estimate."""

from dataclasses import replace

from halfseen._base.context import Context
from halfseen._base.errors import listing
from halfseen._base.names import canonical, places
from halfseen._base.notes import Note
from halfseen._data.estimate import Estimate
from halfseen._data.table import Table
from halfseen._kinds.estimator import run_estimator
from halfseen._kinds.imputer import run_imputer
from halfseen._pipeline.plan import Plan, require_nominal_support
from halfseen._pipeline.pooling import pooled_estimate
from halfseen._results.imputation import Imputation


def complete(table: Table, plan: Plan, context: Context) -> Imputation:
    assert plan.imputer is not None
    require_nominal_support(table.nominal, plan.imputer)
    ordered = table.select(canonical(table.names))
    filled = run_imputer(plan.imputer, ordered, context.child("imputer"))
    back = places(table.names, ordered.names)
    return replace(filled, table=table, completed=tuple(v[:, back] for v in filled.completed))


def estimate(table: Table, plan: Plan, context: Context) -> Estimate:
    estimator = plan.estimator
    assert estimator is not None
    require_nominal_support(table.nominal, estimator)
    ordered = table.select(canonical(table.names))
    if plan.imputer is not None:
        found = pooled_estimate(complete(ordered, plan, context), estimator, context)
    else:
        found = run_estimator(estimator, ordered, context.child("estimator"))
    ignored = tuple(c.name for c in ordered.columns if c.kind == "binary" and c.acts == "level")
    if ignored and not estimator.takes_recorded:
        message = (
            f"The {estimator.label()} treats all two-level columns alike, so declaring "
            f"{listing(ignored)} nominal changes nothing. The default estimator follows it."
        )
        found = replace(found, notes=(*found.notes, Note("nominal-ignored", message, ignored)))
    used = {kind: m for kind, m in plan.methods.items() if kind in ("imputer", "estimator")}
    found = replace(found, table=None).select(table.names)
    return replace(found, table=table, made_by={**used, "seed": context.seed})
