import numpy as np
import pytest
from scipy import stats

from halfseen_builtins.engines.gibbs import latent


@pytest.mark.parametrize(
    ("low", "high"),
    [(-1e6, 1e6), (-0.5, 2), (-3, 0.1), (0, 1e6), (4, 4.01), (8, 1e6), (-1e6, -30), (15, 15.2)],
)
def test_truncated_draws_follow_their_law_far_into_the_tails(low, high):
    size, mean, sd = 2**16, 0.25, 0.5
    draws, lows, highs = (np.full(size, mean + sd * v, np.float32) for v in (0, low, high))
    latent.truncated(draws, np.float32(sd), lows, highs, np.uint64(size), np.ones(1, np.uint64))
    assert stats.kstest(draws, stats.truncnorm(low, high, mean, sd).cdf).pvalue > 0.001
