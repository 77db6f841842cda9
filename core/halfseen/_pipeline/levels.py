"""From a table to the estimate that a search works on: that of whatever acts in each column.

For sex or a trial arm the level itself acts. Holding an imagined continuum behind it fixed would
fail to separate its effects, and leave false edges among them.
"""

from dataclasses import replace

from halfseen._base.context import Context
from halfseen._base.errors import listing
from halfseen._base.names import canonical
from halfseen._base.notes import Note
from halfseen._data import multilevel
from halfseen._data.estimate import Estimate
from halfseen._data.table import Table
from halfseen._kinds.method import column_names
from halfseen._pipeline import estimating
from halfseen._pipeline.plan import Plan
from halfseen._pipeline.support import require_design_support


def acting_estimate(
    table: Table, plan: Plan, context: Context, latent: Estimate | None = None,
    nodes: Table | None = None,
) -> Estimate:  # fmt: skip
    """`latent` is the plan's estimate of the table as it stands, if that has been made. What acts
    is judged in `nodes`, if the graph's variables are not the table's own."""
    chosen = table.with_recorded(_recorded(nodes or table, plan, context))
    if latent is not None and chosen.columns == table.columns:
        return latent
    found = estimating.estimate(chosen, plan, context)
    names = tuple(c.name for c in table.columns if c.undecided and c.name in found.recorded)
    message = (
        f"The level itself acts, and no continuum behind it, in: {listing(canonical(names))}. To "
        "overrule that, name a column in latent (--latent)."
    )
    notes = (Note("recorded", message, names, "info"),) if names else ()
    return replace(found, notes=(*found.notes, *notes))


def _recorded(table: Table, plan: Plan, context: Context) -> set[str]:
    estimator, score = plan.estimator, plan.score
    if estimator is None or not estimator.takes_recorded or plan.choices.levels != "auto":
        return set()
    require_design_support(table.design, estimator)
    table = table.select(canonical(table.names))
    if table.design.of_groups(table.names).any():
        parts = multilevel.within(table), table.between()
        return set().union(*(_recorded(part, plan, context) for part in parts if part.names))
    if score is not None and table.design and not score.takes_design:
        score = None
    names = set() if score is None else column_names(score, score.recorded(table), table)
    found = estimator.recorded(table.with_recorded(names), context.child("levels"))
    return names | column_names(estimator, found, table)
