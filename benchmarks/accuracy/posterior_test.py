"""How often a test rejects the true independence of a and c given b, in the chain a -> b -> c.

    python benchmarks/accuracy/posterior_test.py --replicates 400

At the 5% level the `posterior` test should reject in 3-8% of runs. `fisher-z` with local ESS
stands beside it, and `power` is how often `posterior` rejects a and b given c, which is false.
"""

import argparse
import warnings

import numpy as np
import pandas as pd

import halfseen as hs

CASES = ("binary", "ordinal", "nominal", "mcar", "mar", "nominal end")


def chain(case, n, rng):
    """Unit-variance latent variables whose neighbours correlate 0.7, seen as the case says.

    A nominal b has four unordered levels, which shift the means of a and c. In "nominal end" it
    is a that is nominal, with 30% MCAR, so that the test is one of a block.
    """
    a, noise_b, noise_c = rng.standard_normal((3, n))
    spread, group = np.sqrt(0.51), rng.integers(4, size=n)
    labels = np.array(list("qwer"))[group]
    shift = np.array([0.45, -1.34, 1.34, -0.45])[group]
    b = 0.7 * (shift if case == "nominal end" else a) + spread * noise_b
    frame = pd.DataFrame({"a": a, "b": b, "c": 0.7 * b + spread * noise_c})
    if case == "binary":
        frame["b"] = (b > 0).astype(int)
    elif case == "ordinal":
        frame["b"] = np.digitize(b, [-1, -0.3, 0.3, 1])
    elif case == "nominal":
        other = np.array([1.34, -1.34, 0.45, -0.45])[group]
        frame = pd.DataFrame({"a": 0.7 * shift + spread * a, "b": labels})
        frame["c"] = 0.7 * other + spread * noise_c
    elif case == "mar":
        total = frame["a"] + frame["c"]
        frame.loc[total > total.quantile(0.7), "b"] = np.nan
    elif case == "nominal end":
        frame["a"] = labels
    return frame.mask(rng.random((n, 3)) < 0.3) if case in ("mcar", "nominal end") else frame


def rejections(case, n, seed):
    estimate = hs.correlate(chain(case, n, np.random.default_rng(seed)), seed=seed, jobs=1)
    queries = np.array([[0, 2, 1], [0, 1, 2]])
    ess = hs.method("ess", "local").bind(estimate)
    posterior = hs.method("test", "posterior").bind(estimate, None, None)(queries) < 0.05
    fisher = hs.method("test", "fisher-z").bind(estimate, None, ess)(queries) < 0.05
    return {"posterior": posterior[0], "fisher-z": fisher[0], "power": posterior[1]}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replicates", type=int, default=400)
    parser.add_argument("--n", type=int, default=1000)
    parser.add_argument("--cases", nargs="+", default=CASES, choices=CASES)
    options = parser.parse_args()
    warnings.simplefilter("ignore", hs.HalfseenWarning)
    for case in options.cases:
        runs = pd.DataFrame(rejections(case, options.n, seed) for seed in range(options.replicates))
        shares = "  ".join(f"{name} {share:6.1%}" for name, share in runs.mean().items())
        print(f"{case:12} {shares}", flush=True)


if __name__ == "__main__":
    main()
