from itertools import permutations

import numpy as np
import pytest

from halfseen.plugin import Blocks
from halfseen_builtins.engines.recorded.small_dags import best_dags, membership


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("widths", [[1, 1], [1, 1, 1, 1, 1], [2, 1, 3, 1]])
def test_no_order_of_the_variables_has_a_better_dag(widths, seed):
    rng, blocks, p = np.random.default_rng(seed), Blocks.of(widths), len(widths)
    matrix, sets = np.corrcoef(rng.standard_normal((blocks.size, 15))), membership(p)
    fit = [np.linalg.slogdet(matrix[np.ix_(own, own)])[1] for own in sets[:, blocks.owners]]
    prices = [rng.uniform(0, most, (p, 2**p)) * sets.sum(axis=1) for most in (0.05, 0.5)]
    for price, found in zip(prices, best_dags(matrix, blocks, prices), strict=True):
        scores = price + [[fit[s | 1 << v] - fit[s] for s in range(2**p)] for v in range(p)]
        totals = [
            sum(scores[v, ~sets[:, order[k:]].any(axis=1)].min() for k, v in enumerate(order))
            for order in map(list, permutations(range(p)))
        ]
        assert scores[range(p), found].sum() == pytest.approx(min(totals))
        assert not np.linalg.matrix_power(sets[found], p).any()
