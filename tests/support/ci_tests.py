from dataclasses import replace

import numpy as np
from scipy import stats

import halfseen as hs
from halfseen.linalg import to_correlation
from halfseen.plugin import Blocks


def estimate_of(values, starts):
    """The estimate of complete Gaussian rows, with exact posterior draws."""
    n, p = len(values), len(starts) - 1
    found = np.corrcoef(values.T)
    draws = to_correlation(stats.invwishart(n - 1, found).rvs(200, random_state=0))
    plain = hs.Estimate.from_matrix(np.eye(p), n)
    return replace(
        plain,
        correlations=found,
        blocks=Blocks(np.array(starts)),
        draws=draws,
        draws_kind="posterior",
    )


def p_value(name, estimate, *query):
    ess = hs.method("ess", "local").bind(estimate)
    return hs.method("test", name).bind(estimate, None, ess)(np.array([query]))[0]


def rows(n, q, seed=0):
    return np.random.default_rng(seed).standard_normal((n, q))
