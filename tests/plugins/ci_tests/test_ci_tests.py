from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from support.ci_tests import estimate_of, p_value, rows


@pytest.mark.parametrize("name", ["fisher-z", "posterior"])
@pytest.mark.parametrize("starts", [[0, 1, 2, 3], [0, 3, 7, 9]])
def test_uniform_under_independence_and_small_otherwise(name, starts):
    def chain(seed):
        values = rows(300, starts[-1], seed)
        values[:, [0, starts[1]]] += values[:, -1:]
        return estimate_of(values, starts)

    estimates = [chain(seed) for seed in range(120)]
    assert stats.kstest([p_value(name, e, 0, 1, 2) for e in estimates], "uniform").pvalue > 0.01
    assert p_value(name, estimates[0], 0, 1) < 1e-6


@pytest.mark.parametrize("name", ["fisher-z", "posterior"])
def test_too_few_rows_or_an_untestable_pair_give_nan(name):
    estimate = estimate_of(rows(50, 4), range(5))
    tiny = replace(estimate, sizes=np.full((4, 4), 5.0), n=5, information=5)
    assert p_value(name, tiny, 0, 1, 2) > 0
    assert np.isnan(p_value(name, tiny, 0, 1, 2, 3))
    estimate.untestable[0, 1] = estimate.untestable[1, 0] = True
    assert np.isnan(p_value(name, estimate, 0, 1, 2))
    assert p_value(name, estimate, 0, 2, 1) > 0
