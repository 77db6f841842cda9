"""The stability of the edges found in pure noise, and of true and false edges on `causal`.

python benchmarks/accuracy/stability.py noise --tables 20 --search pc
"""

import argparse
import warnings

import numpy as np
import pandas as pd

import halfseen as hs

STABLE = 0.8


def edges_of(options, seed):
    degree = 0 if options.design == "noise" else 2
    shape = {"p": options.p, "n": options.n, "degree": degree}
    truth = hs.simulate("causal", seed=seed, **shape)
    estimate = hs.correlate(truth.data, estimator=options.estimator, seed=seed, jobs=options.jobs)
    chosen = {"search": options.search, "seed": seed, "jobs": options.jobs}
    if hs.discover(estimate, **chosen).edges.empty:
        return []
    graph = hs.discover(estimate, stability=options.resamples, **chosen)
    joined = truth.dag | truth.dag.T
    return [(joined[graph.pair(e.source, e.target)], e.stability) for e in graph.edges.itertuples()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("design", choices=["noise", "causal"])
    for name, default in {"tables": 20, "resamples": 100, "p": 20, "n": 1000}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--estimator")
    parser.add_argument("--search")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    warnings.simplefilter("ignore", hs.HalfseenWarning)
    rows = [row for seed in range(options.tables) for row in edges_of(options, seed)]
    print(f"{len(rows)} edges in {options.tables} tables")
    for true, shares in pd.DataFrame(rows, columns=["true", "share"]).groupby("true")["share"]:
        print(
            f"{'true' if true else 'false'}: {len(shares)} edges, {np.sum(shares >= STABLE)} "
            f"stable; median {shares.median():.2f}, largest {shares.max():.2f}"
        )


if __name__ == "__main__":
    main()
