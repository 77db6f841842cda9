"""Coverage of pooled 95% intervals under MAR, and EM against R's norm.

python benchmarks/accuracy/imputation.py coverage --replicates 500
python benchmarks/accuracy/imputation.py norm
"""

import argparse
import warnings

import numpy as np
import pandas as pd
from scipy.special import expit

import halfseen as hs

LATENT = np.array([[1, 0.6, 0.4], [0.6, 1, 0.5], [0.4, 0.5, 1]])


def normal(z):
    return pd.DataFrame({"x": z[:, 0], "y": 10 + 2 * z[:, 1], "w": z[:, 2]})


def skewed(z):
    return pd.DataFrame({"x": z[:, 0], "y": np.exp(z[:, 1] / 2), "w": 1.0 * (z[:, 2] > 0.5)})


def ordinal(z):
    y = np.digitize(z[:, 1], [-1.0, -0.2, 0.5, 1.3])
    return pd.DataFrame({"x": z[:, 0], "y": 1.0 * y, "w": np.exp(z[:, 2] / 2)})


def smooth(x, rng):
    """About 40% of the rows, more often where x is high."""
    return rng.random(len(x)) < expit(1.5 * x - 0.6)


def sharp(x, rng):
    """Every row in the lower half of x."""
    return x < 0


DESIGNS = [
    (normal, smooth, ("da", "copula")),
    (normal, sharp, ("da", "copula")),
    (skewed, smooth, ("copula",)),
    (ordinal, smooth, ("copula",)),
]


def analyse(frame):
    """The mean of y and its slope on x, and their variances."""
    x, y = frame["x"].to_numpy(float), frame["y"].to_numpy(float)
    (slope, _), covariance = np.polyfit(x, y, 1, cov=True)
    return [y.mean(), slope], [y.var(ddof=1) / len(y), covariance[0, 0]]


def latent(n, rng):
    return rng.standard_normal((n, 3)) @ np.linalg.cholesky(LATENT).T


def coverage(options):
    print("margins  gaps    imputer  | mean: coverage, bias/se | slope: coverage, bias/se")
    for margins, mechanism, imputers in DESIGNS:
        truth = np.array(analyse(margins(latent(4_000_000, np.random.default_rng(0))))[0])
        for name in imputers:
            rows = []
            for seed in range(options.seed, options.seed + options.replicates):
                rng = np.random.default_rng([1, seed])
                frame = margins(latent(options.n, rng))
                frame.loc[mechanism(frame["x"].to_numpy(), rng), "y"] = np.nan
                frame.loc[rng.random(options.n) < 0.15, "w"] = np.nan
                imputer = {"name": name, "m": options.m}
                tables = hs.impute(frame, imputer=imputer, seed=seed, jobs=1).tables
                pooled = hs.pool(*zip(*map(analyse, tables), strict=True), df=options.n - 2)
                covered = (pooled["lower"] < truth) & (truth < pooled["upper"])
                rows.append([covered, pooled["estimate"] - truth, pooled["se"]])
            share, bias, se = np.array(rows, dtype=float).mean(axis=0)
            figures = " | ".join(f"{share[k]:14.1%} {bias[k] / se[k]:+8.2f}" for k in (0, 1))
            print(f"{margins.__name__:8} {mechanism.__name__:7} {name:8} | {figures}", flush=True)


def norm(options):
    from rpy2 import robjects

    in_r = robjects.r("""function(cells, n) {
        cells[is.nan(cells)] <- NA
        s <- norm::prelim.norm(matrix(cells, n))
        fit <- norm::em.norm(s, showits = FALSE, criterion = 1e-12, maxits = 100000)
        unlist(norm::getparam.norm(s, fit))
    }""")
    worst = 0.0
    for seed in range(options.seed, options.seed + 5):
        simulated = hs.simulate("groups", seed=seed)
        for frame in (simulated.data, hs.ampute(simulated.complete, "mcar", seed=seed, rate=0.2)):
            estimate = hs.correlate(frame, estimator="em", jobs=1)
            means, deviations = (
                pd.Series(estimate.diagnostics[key])[frame.columns].to_numpy()
                for key in ("means", "standard_deviations")
            )
            ours = np.r_[means, (estimate.correlations * np.outer(deviations, deviations)).ravel()]
            theirs = in_r(robjects.FloatVector(frame.to_numpy().ravel(order="F")), len(frame))
            worst = max(worst, np.abs(ours - np.array(theirs)).max())
    print(f"Largest difference from norm in a mean or covariance, over 10 tables: {worst:.1e}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("experiment", choices=["coverage", "norm"])
    parser.add_argument("--replicates", type=int, default=500)
    parser.add_argument("--n", type=int, default=500)
    parser.add_argument("--m", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0)
    warnings.simplefilter("ignore", hs.HalfseenWarning)
    chosen = parser.parse_args()
    {"coverage": coverage, "norm": norm}[chosen.experiment](chosen)
