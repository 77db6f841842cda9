"""From a table to completed tables, and to an estimate."""

from dataclasses import replace

import numpy as np

from halfseen._base.context import Context
from halfseen._base.errors import HalfseenError, listing
from halfseen._base.names import canonical, places
from halfseen._base.notes import Note
from halfseen._data import multilevel
from halfseen._data.estimate import Estimate
from halfseen._data.table import Table
from halfseen._inference.completion.shifts import shifted
from halfseen._kinds.estimator import run_estimator
from halfseen._kinds.imputer import run_imputer
from halfseen._pipeline import two_levels
from halfseen._pipeline.plan import Plan
from halfseen._pipeline.pooling import pooled_estimate
from halfseen._pipeline.support import require_design_support, require_nominal_support
from halfseen._results.imputation import Imputation


def complete(table: Table, plan: Plan, context: Context) -> Imputation:
    assert plan.imputer is not None
    require_nominal_support(table.nominal, plan.imputer)
    require_design_support(table.design, plan.imputer)
    ordered = table.select(canonical(table.names))
    if table.design.of_groups(table.names).any():
        filled = _completed_by_level(ordered, plan.choosing(shift=None), context)
    else:
        filled = run_imputer(plan.imputer, ordered, context.child("imputer"))
    shift, back = plan.choices.shift or {}, places(table.names, ordered.names)
    if filled.rows is not None and (shift or plan.choices.tipping):
        raise HalfseenError("This imputer deletes rows, so there is nothing to shift. Use another.")
    completed = shifted(table, [values[:, back] for values in filled.completed], shift)
    return replace(filled, table=table, completed=tuple(completed), shift=shift)


def _completed_by_level(table: Table, plan: Plan, context: Context) -> Imputation:
    """A column that is constant within groups gets one value for each group."""
    within, groups, rows = multilevel.within(table), table.between(), table.design.rows
    assert rows is not None
    constant = [name for name in table.names if name not in within.names]
    within, groups = _with_own_terms(within, table), replace(groups, terms=())
    inner = complete(within, plan, context) if within.names else None
    outer = None
    if inner is None or np.isnan(groups.select(constant).values).any():
        as_many = plan if inner is None else plan.with_imputations(len(inner.completed))
        outer = complete(groups, as_many, context.child("between"))
    parts = [part for part in (inner, outer) if part is not None]
    completed = []
    for k in range(min(len(part.completed) for part in parts)):
        values = np.array(table.values, order="F")
        if inner is not None:
            values[:, places(within.names, table.names)] = inner.completed[k]
        each = (groups.values if outer is None else outer.completed[k]).T
        for name, own in zip(constant, each[places(constant, groups.names)], strict=True):
            cells = values[:, table.names.index(name)]
            known = own[rows.groups] + table.design.constant[name] * rows.elapsed
            np.copyto(cells, known, where=np.isnan(cells))
        completed.append(values)
    notes = tuple(note for part in parts for note in part.notes)
    return Imputation(table, tuple(completed), None, parts[0].diagnostics, notes)


def _with_own_terms(within: Table, table: Table) -> Table:
    """A group's own value is a fixed factor of the terms within it."""
    fixed = {
        n: v for n, v in zip(table.names, table.values.T, strict=True) if n not in within.names
    }
    terms = (term.given(fixed) for term in table.terms if not fixed.keys() & {*term.outcomes})
    return replace(within, terms=tuple(term for term in terms if term.factors))


def estimate(table: Table, plan: Plan, context: Context) -> Estimate:
    estimator = plan.estimator
    assert estimator is not None
    require_design_support(table.design, estimator)
    require_nominal_support(table.nominal, estimator)
    if table.design and plan.imputer is not None:
        raise HalfseenError(
            f"Estimates from completed tables cannot be pooled under this table's design "
            f"({', '.join(table.design.parts)}). Leave out the imputer: the default estimator "
            "handles gaps itself. If the design was guessed wrongly, pass independent=True."
        )
    found = _estimated(table.select(canonical(table.names)), plan, context)
    ignored = tuple(c.name for c in table.columns if c.kind == "binary" and c.acts == "level")
    if (ignored := tuple(canonical(ignored))) and not estimator.takes_recorded:
        message = (
            f"The {estimator.label()} treats all two-level columns alike, so declaring "
            f"{listing(ignored)} nominal changes nothing. The default estimator follows it."
        )
        found = replace(found, notes=(*found.notes, Note("nominal-ignored", message, ignored)))
    used = {kind: m for kind, m in plan.methods.items() if kind in ("imputer", "estimator")}
    lags = {name: lag for lag, name in table.design.lagged.items()}
    found = replace(found, table=None).select(
        [*table.names, *filter(None, map(lags.get, table.names))]
    )
    return replace(found, table=table, made_by={**used, "seed": context.seed})


def _estimated(table: Table, plan: Plan, context: Context) -> Estimate:
    assert plan.estimator is not None
    if plan.imputer is not None:
        return pooled_estimate(complete(table, plan, context), plan.estimator, context)
    if not table.design.of_groups(table.names).any():
        return run_estimator(plan.estimator, table, context.child("estimator"))
    varying, groups = multilevel.within(table), table.between()
    within = _estimated(varying, plan, context) if varying.names else None
    between = two_levels.by_variable(
        _estimated(groups, plan, context.child("between")), groups, table
    )
    return two_levels.joined(within, between, table)
