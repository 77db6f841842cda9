"""A score-based search over the orders of the variables.

Given an order, each variable takes parents from those before it by grow-shrink, starting from the
parents it had. Each variable moves to its best place until none gains. The best order is then
perturbed and improved again, many times, and the result is the CPDAG of the best DAG. See
`score` for what is minimised.

Andrews, Ramsey, Sanchez-Romero, Camchong and Kummerfeld (2023), Fast scalable and accurate
discovery of DAGs using the best order score search and grow-shrink trees, NeurIPS 36.
"""

import numpy as np
from pydantic import Field

from halfseen.graphs import ancestors, edge_list, essential
from halfseen.plugin import Constraints, Context, Graph, Search, SearchInput
from halfseen_builtins.ci_tests.fisher_z import FisherZ
from halfseen_builtins.ess.local import Local
from halfseen_builtins.searches.order.score import Score
from halfseen_builtins.searches.order.walk import Walk
from halfseen_builtins.searches.skeleton import DISAGREE, find_skeleton, named, note

_STREAMS = 2  # independent searches that share the restarts, whatever the number of threads


class Order(Search):
    """A search over variable orders for the best-scoring graph, assuming no hidden common causes."""

    name = "order"
    takes_nominal = True
    uses_test = False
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
        estimate, known = given.estimate, given.constraints
        score = Score(estimate, known, self.penalty)
        best = self._best_walk(score, known, context)
        dag = best.dag
        fields: dict = {"attributes": {}, "diagnostics": {"score": best.total}}
        if self.compare or known.required.any():
            test = FisherZ().bind(estimate, None, Local().bind(estimate))
            with find_skeleton(SearchInput(estimate, known, test), context) as skeleton:
                fields["attributes"]["found_by_pc"] = skeleton.edges & skeleton.dependent
                fields["separations"], doubted = skeleton.separations(), skeleton.unsupported
        if known.required.any():
            # The data disagree if, left to themselves, they drop the edge or turn it round.
            free = Constraints(known.banned & ~known.required.T, dag & False, known.absent)
            unaided = self._best_walk(Score(estimate, free, self.penalty), free, context).dag
            pdag = essential(unaided, free, estimate.untestable)
            doubted = known.required & ~pdag & (doubted | pdag.T)
            fields["attributes"]["contradicted"] = doubted | doubted.T
            if rows := named(estimate.names, edge_list(doubted)):
                fields["notes"] = (note(rows, "knowledge-contradicted", " -> ", DISAGREE),)
        pdag = essential(dag, known, estimate.untestable)
        return Graph.from_pdag(estimate.names, pdag, **fields)

    def _best_walk(self, score: Score, known: Constraints, context: Context) -> Walk:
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
    starts, p = score.model[2][:-1], len(known.required)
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
