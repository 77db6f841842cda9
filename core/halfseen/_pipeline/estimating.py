"""From a table to completed tables, and to an estimate."""

from dataclasses import replace

from halfseen._context import Context
from halfseen._pipeline.order import canonical
from halfseen._pipeline.plan import Plan, require_nominal_support
from halfseen._results.estimate import Estimate
from halfseen._results.imputation import Imputation
from halfseen._results.table import Table


def _nominal(table: Table) -> tuple[str, ...]:
    return tuple(column.name for column in table.columns if column.kind == "nominal")


def complete(table: Table, plan: Plan, context: Context) -> Imputation:
    imputer = plan.methods["imputer"]
    require_nominal_support(imputer, _nominal(table))
    ordered = table.select(canonical(table.names))
    filled: Imputation = imputer.impute(ordered, context.child("imputer"))
    back = [ordered.names.index(name) for name in table.names]
    return replace(filled, table=table, completed=tuple(v[:, back] for v in filled.completed))


def estimate(table: Table, plan: Plan, context: Context) -> Estimate:
    estimator = plan.methods["estimator"]
    require_nominal_support(estimator, _nominal(table))
    ordered = table.select(canonical(table.names))
    if "imputer" in plan.methods:
        from halfseen._pipeline.pooling import pooled_estimate

        found = pooled_estimate(complete(ordered, plan, context), estimator, context)
    else:
        found = estimator.estimate(ordered, context.child("estimator"))
    used = {kind: m for kind, m in plan.methods.items() if kind in ("imputer", "estimator")}
    found = replace(found, table=None).select(table.names)
    return replace(found, table=table, made_by={**used, "seed": context.seed})
