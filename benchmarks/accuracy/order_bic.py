"""The BIC that `order` reaches, less flopsearch's, at equal penalty and restarts. Lower is better.

python benchmarks/accuracy/order_bic.py
"""

import argparse
import warnings

import flopsearch
import numpy as np

import halfseen as hs
from halfseen.graphs import extension

N = 2000


def bic(correlations, pdag):
    dag = extension(pdag)
    families = (np.r_[v, np.flatnonzero(parents)] for v, parents in enumerate(dag.T))
    fit = sum(np.log(np.linalg.inv(correlations[np.ix_(f, f)])[0, 0]) for f in families)
    return 2 * np.log(N) * dag.sum() - N * fit


def difference(p, degree, restarts, seed):
    truth = hs.simulate("causal", p=p, n=10, degree=degree, seed=seed).correlations
    rows = np.random.default_rng(seed).standard_normal((N, p)) @ np.linalg.cholesky(truth).T
    search = {"penalty": 2, "restarts": restarts}
    ours = hs.discover(rows, estimator="pearson", search=search)
    theirs = flopsearch.flop(rows, 2.0, restarts=restarts) > 0
    return bic(np.corrcoef(rows.T), ours.pdag) - bic(np.corrcoef(rows.T), theirs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replicates", type=int, default=10)
    replicates = parser.parse_args().replicates
    warnings.simplefilter("ignore", hs.HalfseenWarning)
    for design in ((100, 2, 0), (100, 4, 0), (100, 4, 20), (500, 2, 0)):
        found = np.array([difference(*design, seed) for seed in range(replicates)])
        print(
            "p={}, degree {}, {} restarts:".format(*design),
            f"mean {found.mean():.1f}; better in {(found < -1e-3).sum()},",
            f"worse in {(found > 1e-3).sum()} of {replicates}",
        )


if __name__ == "__main__":
    main()
