"""Effective draws a sweep of each correlation, beside sbgcop's, on the default `causal` table.

python benchmarks/accuracy/mixing.py
"""

import warnings

import numpy as np
from rpy2 import robjects

import halfseen as hs
from halfseen.linalg import to_correlation
from halfseen_builtins.engines.gibbs import Chain, Layout

WARM_UP, BATCHES, LENGTH = 200, 40, 50
SWEEPS = WARM_UP + BATCHES * LENGTH


def ours(table):
    chain = Chain(Layout(table), np.random.default_rng(0))
    return to_correlation(np.array([chain.sweep() or chain.model.draw() for _ in range(SWEEPS)]))


def sbgcop(table):
    cells = robjects.FloatVector(table.values.ravel(order="F"))
    sample = robjects.r("""function(y, n, sweeps) {
        y[is.nan(y)] <- NA
        y <- matrix(y, n)
        sbgcop::sbgcop.mcmc(y, nsamp = sweeps, odens = 1, impute = FALSE, verb = FALSE)$C.psamp
    }""")
    return np.array(sample(cells, table.n, SWEEPS)).transpose(2, 0, 1)


def efficiency(draws):
    """By batch means."""
    pairs = draws[WARM_UP:, *np.tril_indices(draws.shape[1], -1)]
    batches = pairs.reshape(BATCHES, LENGTH, -1).mean(axis=1)
    return pairs.var(axis=0) / (LENGTH * batches.var(axis=0, ddof=1))


if __name__ == "__main__":
    warnings.simplefilter("ignore", hs.HalfseenWarning)
    table = hs.read(hs.simulate("causal").data)
    for sampler in (ours, sbgcop):
        least, tenth, median = np.quantile(efficiency(sampler(table)), [0, 0.1, 0.5])
        print(
            f"{sampler.__name__}: median {median:.2f}, first decile {tenth:.2f}, least {least:.2f}"
        )
