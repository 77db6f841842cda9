"""The time that `order` and flopsearch need to reach the same BIC from Gaussian rows, on one core.

    python benchmarks/speed/order.py [--tables 7] [--seconds 0.4]

A restart is not the same work in the two, so each runs with 0, 1, 2, 4, ... restarts until a run
takes `--seconds`. Two scores are then set for the table, and both searches have reached both: the
worse of their first scores, and the worse of their best. A search's time is that of its fastest
run that scored at least as well. Times and ratios are medians over the tables.
"""

import argparse
import time
import warnings
from collections.abc import Callable

import flopsearch
import numpy as np
from threadpoolctl import threadpool_limits

import halfseen as hs
from halfseen.graphs import extension

N, PENALTY = 2000, 2.0
TIE = 1e-3  # of BIC
DESIGNS = ((20, 4), (100, 2), (100, 4), (500, 2))
Search = Callable[[np.ndarray, int], np.ndarray]


def ours(rows: np.ndarray, restarts: int) -> np.ndarray:
    search = {"penalty": PENALTY, "restarts": restarts, "compare": False, "samples": 0}
    return hs.discover(rows, estimator="pearson", search=search, jobs=1).pdag


def flop(rows: np.ndarray, restarts: int) -> np.ndarray:
    return flopsearch.flop(rows, PENALTY, restarts=restarts) > 0


def table(p: int, degree: int, seed: int) -> np.ndarray:
    truth = hs.simulate("causal", p=p, n=10, degree=degree, seed=seed).correlations
    return np.random.default_rng(seed).standard_normal((N, p)) @ np.linalg.cholesky(truth).T


def bic(correlations: np.ndarray, pdag: np.ndarray) -> float:
    """One formula for both searches' graphs; lower is better."""
    dag = extension(pdag)
    families = (np.r_[v, np.flatnonzero(parents)] for v, parents in enumerate(dag.T))
    fit = sum(np.log(np.linalg.inv(correlations[np.ix_(f, f)])[0, 0]) for f in families)
    return PENALTY * np.log(N) * dag.sum() - N * fit


def ladder(search: Search, rows: np.ndarray, seconds: float) -> np.ndarray:
    """A row of seconds and BIC for each run."""
    runs, restarts, correlations = [], 0, np.corrcoef(rows.T)
    while not runs or runs[-1][0] < seconds:
        start = time.perf_counter()
        pdag = search(rows, restarts)
        runs.append((time.perf_counter() - start, bic(correlations, pdag)))
        restarts = max(1, 2 * restarts)
    return np.array(runs)


def race(rows: np.ndarray, seconds: float) -> np.ndarray:
    """Rows: the time to the first score, to the best score, and the lowest BIC. Ours is first."""
    both = [ladder(search, rows, seconds) for search in (ours, flop)]
    lowest = [runs[:, 1].min() for runs in both]
    scores = max(runs[0, 1] for runs in both), max(lowest)
    times = [[runs[runs[:, 1] <= score + TIE, 0].min() for runs in both] for score in scores]
    return np.array([*times, lowest])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=7, help="of each design")
    parser.add_argument("--seconds", type=float, default=0.4, help="of the run that ends a ladder")
    options = parser.parse_args()
    warnings.simplefilter("ignore", hs.HalfseenWarning)
    for search in (ours, flop):
        search(table(20, 2, 0), 1)  # warm up
    print("| Design | Score | halfseen | flopsearch | Ratio (range) | Lower BIC in the end |")
    print("|---|---|---|---|---|---|")
    for p, degree in DESIGNS:
        seeds = range(options.tables)
        races = np.array([race(table(p, degree, seed), options.seconds) for seed in seeds])
        lead = races[:, 2, 1] - races[:, 2, 0]
        lower = f"halfseen {(lead > TIE).sum()}, flopsearch {(lead < -TIE).sum()} of {len(lead)}"
        for score, times, ending in (("first", races[:, 0], ""), ("best", races[:, 1], lower)):
            ratios = times[:, 1] / times[:, 0]
            cells = [f"p={p}, degree {degree}", score]
            cells += [f"{median:.3g} s" for median in np.median(times, axis=0)]
            cells += [
                f"{np.median(ratios):.1f}x ({ratios.min():.1f} to {ratios.max():.1f})",
                ending,
            ]
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
