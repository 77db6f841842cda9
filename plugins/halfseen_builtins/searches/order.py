"""A score-based search over the orders of the variables.

Given an order, each variable takes parents from those before it by grow-shrink, starting from the
parents it had. Each variable moves to its best place until none gains. The best order is then
perturbed and improved again, many times, and the result is the CPDAG of the best DAG. See
`score` for what is minimised.

Andrews, Ramsey, Sanchez-Romero, Camchong and Kummerfeld (2023), Fast scalable and accurate
discovery of DAGs using the best order score search and grow-shrink trees, NeurIPS 36.
"""

from typing import Any

import numpy as np
from pydantic import Field

from halfseen.graphs import ancestors, edge_list, essential
from halfseen.plugin import (
    Constraints,
    Context,
    EdgeColumn,
    Estimate,
    Graph,
    Reasons,
    Search,
    SearchInput,
)
from halfseen_builtins.engines.constraint.fisher_z import fisher_z, local_sizes
from halfseen_builtins.engines.constraint.skeleton import DISAGREE, find_skeleton, named, note
from halfseen_builtins.engines.orders.score import Score
from halfseen_builtins.engines.orders.walk import Walk

_BY_PC = EdgeColumn(
    "found_by_pc",
    "PC too",
    says="PC finds it too.",
    otherwise="PC does not find it, so it is less sure.",
    doubt="not found by PC",
)
_STREAMS = 2  # independent searches that share the restarts, whatever the number of threads


class Order(Search):
    """A search over variable orders for the best-scoring graph, with no hidden common causes."""

    name = "order"
    takes_nominal = True
    uses_test = False
    reasons = Reasons(
        edge="it improves the fit by more than it costs",
        no_edge="the search found no need for one",
        basis="score",
        columns=(_BY_PC,),
    )
    citation = (
        "Andrews, Ramsey, Sanchez-Romero, Camchong and Kummerfeld (2023). Fast scalable and "
        "accurate discovery of DAGs using the best order score search and grow-shrink trees. "
        "Advances in Neural Information Processing Systems 36."
    )

    penalty: float | None = Field(
        None, gt=0, le=100, description="An edge's cost in units of log n; by default 2 or more"
    )
    restarts: int = Field(
        10, ge=0, description="Rounds of perturbation, each with one kick for every variable"
    )
    compare: bool = Field(True, description="Say for each edge whether PC finds it too")

    def search(self, given: SearchInput, context: Context) -> Graph:
        estimate, known, unknown = given.estimate, given.constraints, given.estimate.untestable
        best = self._best_walk(estimate, known, context)
        fields: dict[str, Any] = {"attributes": {}, "diagnostics": {"score": best.score}}
        if self.compare or known.required.any() or (known.absent & ~unknown).any():
            test = fisher_z(estimate, local_sizes(estimate))
            with find_skeleton(SearchInput(estimate, known, test), context) as skeleton:
                fields["attributes"]["found_by_pc"] = skeleton.dependent
                fields["separations"] = skeleton.separations()
            unknown = unknown | (known.absent & skeleton.dependent)  # apart by decree alone
        if known.required.any():
            doubted = self._contradicted(given, skeleton.unsupported, context)
            fields["attributes"]["contradicted"] = doubted | doubted.T
            if rows := named(estimate.names, edge_list(doubted)):
                fields["notes"] = (note(rows, "knowledge-contradicted", " -> ", DISAGREE),)
        return Graph.from_pdag(estimate.names, essential(best.dag, known, unknown), **fields)

    def _contradicted(
        self, given: SearchInput, separated: np.ndarray, context: Context
    ) -> np.ndarray:
        """The required edges that the search alone turns round, or drops as PC does."""
        known = given.constraints
        free = Constraints(known.banned & ~known.required.T, known.required & False, known.absent)
        dag = self._best_walk(given.estimate, free, context).dag
        unaided = essential(dag, free, given.estimate.untestable)
        contradicted: np.ndarray = known.required & ~unaided & (separated | unaided.T)
        return contradicted

    def _best_walk(self, estimate: Estimate, known: Constraints, context: Context) -> Walk:
        score = Score(estimate, known, self.penalty)
        p, streams = len(known.required), _STREAMS if self.restarts else 1
        kicks = -(-self.restarts * p // streams)
        with context.progress("Searching orders", kicks * streams or None) as advance:

            def run(stream: int) -> Walk:
                rng = context.child(stream).rng()
                walk = Walk(score, known.required, _first_order(score, known, stream), rng)
                walk.descend(advance)
                if kicks:
                    walk.kick(kicks, advance)
                    walk.descend(advance)
                return walk

            return min(context.map(run, range(streams)), key=lambda walk: round(walk.total, 4))


def _first_order(score: Score, known: Constraints, stream: int) -> np.ndarray:
    """Put next the variable that those so far explain best, within what the knowledge allows.

    Neighbours then stand close together, and none has to be conditioned on much.
    """
    starts, p = score.model.starts[:-1], len(known.required)
    correlations = score.correlations[np.ix_(starts, starts)]
    rows, left = np.zeros((p, p)), np.ones(p)
    order = np.full(p, np.argsort(-(correlations**2).sum(axis=0), kind="stable")[stream])
    for t in range(p - 1):
        v = order[t]
        rows[t] = (correlations[v] - rows[:t, v] @ rows[:t]) / np.sqrt(max(left[v], 1e-9))
        left -= rows[t] ** 2
        left[v] = np.inf
        order[t + 1] = left.argmin()
    order = order[np.argsort(known.banned.sum(axis=1)[order], kind="stable")]
    if known.required.any():
        order = order[np.argsort(ancestors(known.required).sum(axis=0)[order], kind="stable")]
    return order
