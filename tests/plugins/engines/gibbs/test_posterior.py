import numpy as np
from support.gibbs import prior_correlations, table

from halfseen.plugin import Context
from halfseen_builtins.estimators.copula import Copula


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
