"""Checks for the two kinds that answer batches of queries: ESS schemes and tests."""

from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from halfseen.testing import _samples as samples
from halfseen.testing._trials import bound, may_refuse, require

_SET_SIZES = (0, 1, 3)


def is_symmetric(method: Any) -> None:
    ask = bound(method, samples.mixed_estimate())
    for queries in map(samples.queries, _SET_SIZES):
        turned = np.c_[queries[:, 1::-1], queries[:, :1:-1]]
        same = _same(ask(queries), ask(turned))
        require(same, "The answer changes when x and y swap places and S is reversed.")


def is_batch_invariant(method: Any) -> None:
    ask = bound(method, samples.mixed_estimate())
    for queries in map(samples.queries, _SET_SIZES):
        alone = [ask(query[None])[0] for query in queries[::-1]]
        same = _same(ask(queries), alone[::-1])
        require(same, "A query's answer depends on the rest of its batch, or on earlier calls.")


def is_calibrated_under_the_null(method: Any) -> None:
    """Two effects of one cause are independent given that cause."""
    pairs = combinations(range(1, samples.CHILDREN + 1), 2)
    p_values = bound(method, samples.fork_estimate())(np.array([(x, y, 0) for x, y in pairs]))
    require(not np.isnan(p_values).any(), "It finds a query untestable that has about 200 rows.")
    rate = (p_values < 0.05).mean()
    require(
        rate < 0.1,  # 0.05, with a standard error of 0.013
        f"At the level 5%, it rejects {rate:.0%} of true independences in a table with gaps.",
    )


def detects_dependence(method: Any) -> None:
    ask = bound(method, samples.chain_estimate())
    require(ask(np.array([[4, 5]]))[0] < 0.01, "It misses a correlation of 0.6 in 3,000 rows.")
    require(ask(np.array([[0, 1, 2]]))[0] < 0.01, "It misses dependence given a common effect.")


def works_from_a_matrix_or_refuses(method: Any) -> None:
    """A user may give a matrix alone, with no table and no draws."""
    bare = replace(samples.mixed_estimate(), table=None, draws=None, draws_kind=None)
    with may_refuse():
        bound(method, bare)(samples.queries(1))


def _same(first: Any, second: Any) -> bool:
    return np.allclose(first, second, rtol=1e-6, atol=1e-12, equal_nan=True)


CHECKS = {
    "ess": (is_symmetric, is_batch_invariant),
    "test": (
        is_symmetric,
        is_batch_invariant,
        is_calibrated_under_the_null,
        detects_dependence,
        works_from_a_matrix_or_refuses,
    ),
}
