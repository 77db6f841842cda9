import numpy as np
import pytest
from scipy import stats
from support.gibbs import prior_correlations, table

from halfseen.plugin import Context
from halfseen_builtins.engines.gibbs import Chain, Layout
from halfseen_builtins.estimators.copula import Copula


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
