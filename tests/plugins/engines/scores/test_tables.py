from functools import reduce

import numpy as np
import pytest
from scipy.special import gammaln

from halfseen.plugin import Blocks
from halfseen_builtins.engines.scores import gaussian, tables
from halfseen_builtins.engines.scores.family import Scorer


def scorer(copies, scale=1):
    k = copies.shape[1]
    unused = gaussian.of_matrix(np.eye(k), Blocks.of([1] * k), 1.0, np.zeros((k, k)))
    return Scorer(unused, scale, tables.of_copies(np.arange(k), copies, 7, 3, scale))


def direct(copies, members):
    """H(S) with a prior of 7 rows."""
    if not members:
        return -2 * (gammaln(7 + copies.shape[2]) - gammaln(7))
    codes = np.concatenate(copies, axis=1)[list(members)]
    roots = [np.sqrt(np.bincount(row)) for row in codes]
    prior = 7 * reduce(np.multiply.outer, [root / root.sum() for root in roots])
    counts = np.zeros_like(prior)
    np.add.at(counts, tuple(codes), 1 / len(copies))
    return -2 * (gammaln(prior + counts) - gammaln(prior)).sum()


@pytest.mark.parametrize(("m", "scale"), [(1, 1), (3, 5)])
@pytest.mark.parametrize(("v", "parents"), [(0, ()), (2, (0,)), (1, (0, 3)), (0, (1, 2, 3))])
def test_the_score_is_that_of_the_formula(v, parents, m, scale):
    copies = np.random.default_rng(0).binomial([[1], [2], [4], [3]], 0.4, (m, 4, 200))
    expected = direct(copies, (*parents, v)) - direct(copies, parents) + 3 * len(parents)
    assert scorer(copies, scale)(v, parents) == pytest.approx(expected)


def test_a_table_with_too_many_cells_is_ruled_out():
    score = scorer(np.random.default_rng(0).integers([[16], [16], [16], [17]], size=(1, 4, 500)))
    assert score(0, (1, 2)) < 1e5
    assert score(0, (1, 3)) == gaussian.NEVER
