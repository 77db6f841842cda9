"""A score-based search over the orders of the variables.

Given an order, each variable takes parents from those before it by grow-shrink, starting from the
parents it had. Each variable moves to its best place until none gains. The best order is then
perturbed and improved again, for as long as that pays, and the result is the CPDAG of the best DAG.
Short searches on redrawn correlations then say how sure each edge and arrow is.

Andrews, Ramsey, Sanchez-Romero, Camchong and Kummerfeld (2023), Fast scalable and accurate
discovery of DAGs using the best order score search and grow-shrink trees, NeurIPS 36.
"""

from dataclasses import replace
from typing import Any

import numpy as np
from pydantic import Field

from halfseen.graphs import edge_list, essential
from halfseen.plugin import (
    Constraints,
    Context,
    EdgeColumn,
    Graph,
    HalfseenError,
    Reasons,
    ScoreInput,
    Search,
    SearchInput,
)
from halfseen_builtins.engines.constraint.fisher_z import fisher_z, local_sizes
from halfseen_builtins.engines.constraint.skeleton import DISAGREE, find_skeleton, named, note
from halfseen_builtins.engines.orders.search import best_walk
from halfseen_builtins.engines.plausible.weighing import weigh
from halfseen_builtins.engines.scores.family import Scorer
from halfseen_builtins.engines.scores.gaussian import NEVER

_TABLED = (
    "it improves the fit of their table of counts by more than it costs, which a correlation may "
    "not show"
)
_BY_PC = EdgeColumn(
    "found_by_pc",
    "PC too",
    says="PC joins the pair too, which says nothing of the direction.",
    otherwise="PC does not join the pair, so the edge is less sure.",
    doubt="not found by PC",
)


class Order(Search):
    """A search over variable orders for the best-scoring graph, with no hidden common causes."""

    name = "order"
    takes_nominal = takes_design = True
    uses_test = False
    uses_score = True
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
    restarts: int | None = Field(
        None, ge=0, description="Rounds of one kick for every variable; by default as many as pay"
    )
    samples: int = Field(
        64, ge=0, le=10_000, description="Plausible graphs behind the probabilities; 0 for none"
    )
    compare: bool = Field(True, description="Say for each edge whether PC finds it too")

    def search(self, given: SearchInput, context: Context) -> Graph:
        estimate, known, unknown = given.estimate, given.constraints, given.estimate.untestable
        assert given.score is not None
        bound = given.score(ScoreInput(estimate, known, self.penalty), context.child("score"))
        score = (
            bound.function
            if isinstance(bound.function, Scorer)
            else Scorer.calling(bound, estimate)
        )
        best = best_walk(score, known, self.restarts, context)
        if best.total >= NEVER:
            raise HalfseenError(
                f"The {bound.method.label()} rules out every graph that was tried. Require fewer "
                "edges, or choose another score."
            )
        fields: dict[str, Any] = {"attributes": {}}
        if self.compare or known.required.any() or (known.absent & ~unknown).any():
            test = fisher_z(estimate, local_sizes(estimate))
            with find_skeleton(SearchInput(estimate, known, test), context) as skeleton:
                fields["attributes"]["found_by_pc"] = skeleton.dependent
                fields["separations"] = skeleton.separations()
            unknown = unknown | (known.absent & skeleton.dependent)  # apart by decree alone
        if known.required.any():
            doubted = self._contradicted(given, score, skeleton.unsupported, context)
            fields["attributes"]["contradicted"] = doubted | doubted.T
            if rows := named(estimate.names, edge_list(doubted)):
                fields["notes"] = (note(rows, "knowledge-contradicted", " -> ", DISAGREE),)
        if self.samples and given.weighing:
            best, fields["uncertainty"] = weigh(
                estimate, score, best, known, unknown, self.samples, context.child("weighing")
            )
        fields["diagnostics"] = {"score": best.score}
        tabled = edge_list(best.dag & np.outer(score.categories, score.categories))
        pairs = {(estimate.names[a], estimate.names[b]): _TABLED for a, b in tabled}
        fields["reasons"] = replace(self.reasons, pairs=pairs)
        return Graph.from_pdag(estimate.names, essential(best.dag, known, unknown), **fields)

    def _contradicted(
        self, given: SearchInput, score: Scorer, separated: np.ndarray, context: Context
    ) -> np.ndarray:
        """The required edges that the search alone turns round, or drops as PC does."""
        known = given.constraints
        free = Constraints(known.banned & ~known.required.T, known.required & False, known.absent)
        dag = best_walk(score, free, self.restarts, context).dag
        unaided = essential(dag, free, given.estimate.untestable)
        contradicted: np.ndarray = known.required & ~unaided & (separated | unaided.T)
        return contradicted
