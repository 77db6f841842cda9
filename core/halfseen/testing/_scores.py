"""Checks for scores."""

from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from halfseen.graphs import ancestors
from halfseen.testing import _samples as samples
from halfseen.testing._trials import bound_score, may_refuse, require


def prefers_the_true_parents(method: Any) -> None:
    score, dag = bound_score(method, samples.chain_estimate()), samples.dag()
    for v, parents in enumerate(dag.T):
        own = set(np.flatnonzero(parents).tolist())
        for u in np.flatnonzero(~ancestors(dag)[v] & (np.arange(len(dag)) != v)).tolist():
            require(
                score(v, tuple(sorted(own))) < score(v, tuple(sorted(own ^ {u}))),
                f"In 3,000 rows it would rather {'drop a true' if u in own else 'add a false'} "
                "parent. Lower is better, and a parent must have a cost.",
            )


def scores_equivalent_graphs_alike(method: Any) -> None:
    """A search returns a class of DAGs, so turning an edge within it must change nothing."""
    estimate = samples.mixed_estimate(method.takes_nominal)
    score = bound_score(method, estimate)
    for a, b, c in combinations(range(len(estimate.names)), 3):
        forward, back = (score(x, (a,)) + score(y, (a, x)) for x, y in ((b, c), (c, b)))
        require(
            np.isclose(forward, back, rtol=1e-6, atol=1e-4),
            "Two DAGs that imply the same independences get different scores.",
        )


def answers_alike_in_any_order(method: Any) -> None:
    first, second = (bound_score(method, samples.mixed_estimate()) for _ in range(2))
    forward = [first(*family) for family in samples.FAMILIES]
    back = [second(*family) for family in samples.FAMILIES[::-1]]
    require(forward == back[::-1], "A family's score depends on earlier calls.")


def scores_a_matrix_or_refuses(method: Any) -> None:
    """A user may give a matrix alone, with no table and no draws."""
    bare = replace(samples.mixed_estimate(), table=None, draws=None, draws_kind=None)
    with may_refuse():
        bound_score(method, bare)(1, (0,))


CHECKS = {
    "score": (
        prefers_the_true_parents,
        scores_equivalent_graphs_alike,
        answers_alike_in_any_order,
        scores_a_matrix_or_refuses,
    ),
}
