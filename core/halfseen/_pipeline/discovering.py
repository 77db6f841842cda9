"""From an estimate to a causal graph."""

from dataclasses import replace
from functools import partial

import numpy as np

from halfseen._base.context import Context
from halfseen._base.names import canonical
from halfseen._data.estimate import Estimate
from halfseen._data.table import Table
from halfseen._kinds.ci_test import bind_test
from halfseen._kinds.ess import bind_ess
from halfseen._kinds.score import bind_score
from halfseen._kinds.search import SearchInput, run_search
from halfseen._pipeline.levels import acting_estimate
from halfseen._pipeline.plan import Plan, require_nominal_support
from halfseen._results.graph import Graph
from halfseen.graphs import Constraints
from halfseen.linalg import square


def discover(source: Table | Estimate, plan: Plan, context: Context) -> Graph:
    """The graph of a table, or of the table behind an estimate if that is at hand."""
    if isinstance(source, Table):
        return _graph(acting_estimate(source, plan, context), plan, context)
    if source.table is not None and "estimator" in source.made_by:
        source = acting_estimate(source.table, plan.like(source), context, source)
    return _graph(source, plan, context)


def _graph(estimate: Estimate, plan: Plan, context: Context) -> Graph:
    require_nominal_support(estimate.nominal, plan.search, plan.score, plan.test)
    ordered = estimate.select(canonical(estimate.names))
    knowledge = plan.choices.knowledge
    known = knowledge.constraints(ordered.names, estimate.left_out)
    asserted = known.required | known.required.T
    known = replace(known, absent=known.absent | (ordered.untestable & ~asserted))
    graph = _search(ordered, _shield(ordered, known, plan, context), plan, context)
    if graph.untestable is not None:
        ordered = replace(ordered, untestable=ordered.untestable | graph.untestable)
    graph = replace(graph, untestable=ordered.untestable, estimate=None, knowledge=knowledge)
    return replace(graph.reorder(estimate.names), estimate=estimate)


def _search(estimate: Estimate, known: Constraints, plan: Plan, context: Context) -> Graph:
    assert plan.search is not None
    ess = None if plan.ess is None else bind_ess(plan.ess, estimate)
    test = None if plan.test is None else bind_test(plan.test, estimate, ess)
    score = None if plan.score is None else partial(bind_score, plan.score)
    return run_search(
        plan.search, SearchInput(estimate, known, test, score), context.child("search")
    )


def _shield(estimate: Estimate, known: Constraints, plan: Plan, context: Context) -> Constraints:
    """Keep questions asked only of a subgroup from inventing edges among the other variables.

    Their correlation with whatever defines the subgroup is an extrapolation. So the others are
    searched alone first, and only the pairs that were adjacent then may be joined.
    """
    rest = np.flatnonzero([name not in estimate.subgroup_only for name in estimate.names])
    if len(rest) < 2 or len(rest) == len(estimate.names):
        return known
    among = Constraints(*(square(m, rest) for m in (known.banned, known.required, known.absent)))
    alone = _search(estimate.select([estimate.names[j] for j in rest]), among, plan, context)
    absent = known.absent.copy()
    absent[np.ix_(rest, rest)] |= alone.marks == 0
    return replace(known, absent=absent)
