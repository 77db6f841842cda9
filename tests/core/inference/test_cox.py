import numpy as np
import pytest
from statsmodels.duration.hazard_regression import PHReg

from halfseen._inference.cox import cox
from halfseen._inference.regression import quietly


@pytest.mark.parametrize("seed", range(8))
def test_a_skewed_column_does_not_throw_it_off(seed):
    rng = np.random.default_rng(seed)
    x = np.c_[rng.lognormal(0.5, 1.1, 300), rng.standard_normal(300), rng.random(300) < 0.05]
    times = rng.exponential(size=300) / np.exp(np.log(x[:, 0]) + 0.5 * x[:, 1] + 2 * x[:, 2])
    ended = rng.random(300) < 0.6
    with quietly():
        found = cox(times, ended, x, np.ones(300)).coefficients
    assert PHReg(times, x, ended, ties="efron").score(found) == pytest.approx(np.zeros(3), abs=1e-2)
