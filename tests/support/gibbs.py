import numpy as np
from scipy import stats

from halfseen.plugin import Column, Table


def table(values):
    return Table(values, tuple(Column(f"v{j}", "continuous") for j in range(values.shape[1])))


def prior_correlations(rng, q, count):
    covariances = stats.invwishart(q + 1, np.eye(q)).rvs(count, rng)
    scale = np.sqrt(np.einsum("dii->di", covariances))
    return covariances / scale[:, :, None] / scale[:, None, :]
