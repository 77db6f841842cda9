import numpy as np
import pytest
from scipy import stats

from halfseen.plugin import Column, Context, Table
from halfseen_builtins.engines.gibbs import Chain, Layout, latent
from halfseen_builtins.estimators.copula import Copula


def table(values):
    return Table(values, tuple(Column(f"v{j}", "continuous") for j in range(values.shape[1])))


@pytest.mark.parametrize(
    ("low", "high"),
    [(-1e6, 1e6), (-0.5, 2), (-3, 0.1), (0, 1e6), (4, 4.01), (8, 1e6), (-1e6, -30), (15, 15.2)],
)
def test_truncated_draws_follow_their_law_far_into_the_tails(low, high):
    size, mean, sd = 2**16, 0.25, 0.5
    draws, lows, highs = (np.full(size, mean + sd * v, np.float32) for v in (0, low, high))
    latent.truncated(draws, np.float32(sd), lows, highs, np.uint64(size), np.ones(1, np.uint64))
    assert stats.kstest(draws, stats.truncnorm(low, high, mean, sd).cdf).pvalue > 0.001


def prior_correlations(rng, q, count):
    covariances = stats.invwishart(q + 1, np.eye(q)).rvs(count, rng)
    scale = np.sqrt(np.einsum("dii->di", covariances))
    return covariances / scale[:, :, None] / scale[:, None, :]


def test_equals_the_posterior_by_rejection_from_the_prior():
    """On a tiny table the exact posterior is that of the prior draws whose ranks match."""
    nan = np.nan
    values = np.array([[0, 0, 0], [1, 0, nan], [2, 1, 0], [3, 1, 1], [nan, 1, 1.0]])
    rng = np.random.default_rng(0)
    prior = np.repeat(prior_correlations(rng, 3, 20_000), 100, axis=0)
    z = rng.standard_normal((len(prior), 5, 3)) @ np.linalg.cholesky(prior, upper=True)
    fits = np.ones(len(prior), bool)
    for a, b, j in np.argwhere(values[:, None] < values[None]):
        fits &= z[:, a, j] < z[:, b, j]
    exact = prior[fits]
    found = Copula(min_sweeps=16_000).estimate(table(values), Context())
    below = np.tril_indices(3, -1)
    assert fits.sum() > 2000
    assert np.abs(found.correlations - exact.mean(axis=0))[below].max() < 0.025
    assert np.abs(found.draws.std(axis=0) - exact.std(axis=0))[below].max() < 0.04


def test_simulation_based_calibration():
    """With the truth drawn from the prior, its rank among the posterior draws is uniform."""
    rng, ranks = np.random.default_rng(1), []
    for truth in prior_correlations(rng, 3, 250):
        z = rng.multivariate_normal(np.zeros(3), truth, 90)
        values = np.c_[z[:, 0], np.digitize(z[:, 1], [-0.5, 0.4]), np.maximum(z[:, 2], 0)]
        values[rng.random(90) < np.where(values[:, 1] == 0, 0.7, 0.1), 0] = np.nan
        values[rng.random(90) < 0.2, 2] = np.nan
        draws = Copula().estimate(table(values), Context(len(ranks))).draws
        ranks.append((draws < truth).mean(axis=0)[np.tril_indices(3, -1)])
    for column in np.transpose(ranks):
        assert stats.kstest(column, "uniform").pvalue > 0.003


@pytest.mark.parametrize(("n", "p"), [(400, 5), (150, 70)])
def test_latent_values_keep_the_order_of_the_cells(n, p):
    rng = np.random.default_rng(2)
    values = np.round(rng.standard_normal((n, p)) * rng.choice([0.5, 3, 1e3], p))
    values[rng.random((n, p)) < 0.2] = np.nan
    chain = Chain(Layout(table(values)), rng)
    for _ in range(50):
        chain.sweep()
    for cells, z in zip(values.T, chain.latent, strict=False):
        assert (z[:, None] <= z)[cells[:, None] < cells].all()
