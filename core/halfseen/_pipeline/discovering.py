"""From an estimate to a causal graph."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from halfseen._base.context import Context
from halfseen._base.names import canonical
from halfseen._data.estimate import Estimate
from halfseen._data.scales import refuse_items
from halfseen._data.table import Table
from halfseen._kinds.ci_test import bind_test
from halfseen._kinds.ess import bind_ess
from halfseen._kinds.score import bind_score
from halfseen._kinds.search import SearchInput, run_search
from halfseen._pipeline import knowing, scaling, two_levels
from halfseen._pipeline.levels import acting_estimate
from halfseen._pipeline.plan import Plan
from halfseen._pipeline.stating import stated
from halfseen._pipeline.support import as_seen_by, require_nominal_support
from halfseen._results.graph import Graph
from halfseen.graphs import Constraints


def discover(
    source: Table | Estimate, plan: Plan, context: Context, weighing: bool = True
) -> Graph:
    """The graph of a table, or of the table behind an estimate if that is at hand.

    Without `weighing`, the best graph is enough.
    """
    scores = None
    if plan.choices.scales is not None and not (isinstance(source, Estimate) and source.scales):
        source, scores = scaling.estimate_of(source, plan, context)
        refuse_items(plan.choices.knowledge.mentioned(), {s.name: s.items for s in source.scales})
    elif isinstance(source, Table):
        source = acting_estimate(source, plan, context)
    elif source.table is not None and "estimator" in source.made_by:
        source = acting_estimate(source.table, plan.like(source), context, source)
    require_nominal_support(source.nominal, plan.search, plan.score, plan.test)
    ordered = source.select(canonical(source.names))
    design = source.design
    knowledge, guesses = knowing.completed(plan.choices.knowledge, ordered.names, design)
    known = design.constrained(knowledge.constraints(ordered.names, source.left_out), ordered.names)
    asserted = known.required | known.required.T
    known = replace(known, absent=known.absent | (ordered.untestable & ~asserted))
    search = partial(_shielded, partial(_search, plan, context, weighing))
    graph = two_levels.searched(search, ordered, known)
    untestable = ordered.untestable | (False if graph.untestable is None else graph.untestable)
    graph = stated(replace(graph, untestable=untestable, estimate=ordered, knowledge=knowledge))
    notes = (*guesses, *graph.notes, *knowing.disputes(graph, bool(guesses)))
    graph = replace(graph, estimate=None, notes=notes)
    return replace(graph.reorder(source.names), estimate=source, scores=scores)


def _search(
    plan: Plan, context: Context, weighing: bool, estimate: Estimate, known: Constraints
) -> Graph:
    assert plan.search is not None
    estimate = as_seen_by(estimate, plan.search, plan.score, plan.test, plan.ess)
    ess = None if plan.ess is None else bind_ess(plan.ess, estimate)
    test = None if plan.test is None else bind_test(plan.test, estimate, ess)
    score = None if plan.score is None else partial(bind_score, plan.score)
    given = SearchInput(estimate, known, test, score, weighing)
    return run_search(plan.search, given, context.child("search"))


def _shielded(
    search: Callable[[Estimate, Constraints], Graph], estimate: Estimate, known: Constraints
) -> Graph:
    """Keep questions asked only of a subgroup from inventing edges among the other variables.

    Their correlation with whatever defines the subgroup is an extrapolation. So the others are
    searched alone first, and only the pairs that were adjacent then may be joined. How sure those
    are is what the first search says, since the second has no rivals to weigh.
    """
    rest = np.flatnonzero([name not in estimate.subgroup_only for name in estimate.names])
    if len(rest) < 2 or len(rest) == len(estimate.names):
        return search(estimate, known)
    alone = search(estimate.select([estimate.names[j] for j in rest]), known.select(rest))
    absent = known.absent.copy()
    absent[np.ix_(rest, rest)] |= alone.marks == 0
    graph = search(estimate, replace(known, absent=absent))
    if graph.uncertainty is None or alone.uncertainty is None:
        return graph
    return replace(graph, uncertainty=graph.uncertainty.overlaid(alone.uncertainty, rest))
