"""The bias and coverage of `effect`, with the graph learned and a confounder missing at random.

python benchmarks/accuracy/contrasts.py [--tables 300] [--n 1000] [--tiers] [DESIGN ...]
"""

import argparse
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
import pandas as pd
from scipy.special import expit

import halfseen as hs

DESIGNS = ("linear", "dose", "binary", "counts", "bent", "modified")


def study(design, n, seed):
    """A table, and the true main contrast. `a` and `b` confound, `w` moves only the outcome, `i`
    only the cause; `m` mediates, and `c` is a common effect. A third of `a` is missing."""
    rng = np.random.default_rng(seed)
    a, b, w, i, *noise = rng.standard_normal((8, max(n, 100_000)))
    a, b = 0.3 * w + a, (b > 0) - 0.5
    push = 0.7 * a + 0.8 * b + 0.6 * i
    x = push + noise[0] if design == "dose" else 1.0 * (rng.random(len(a)) < expit(push))

    def mean(x):
        m = 0.8 * x + noise[1]
        bend = 0.25 * a**2 * (design == "bent") + 0.5 * x * b * (design == "modified")
        linear = 0.6 * x + 0.5 * m + 0.8 * a + 0.7 * b + 0.5 * w + bend
        return m, {"binary": expit(linear - 1), "counts": np.exp(linear / 3)}.get(design, linear)

    m, expected = mean(x)
    drawn = {
        "binary": lambda: rng.random(len(a)) < expected,
        "counts": lambda: rng.poisson(expected),
    }
    y = drawn.get(design, lambda: expected + noise[2])()
    columns = {"a": np.exp(a / 3), "b": b > 0, "w": w, "i": i, "x": x, "m": m, "y": y}
    table = pd.DataFrame(columns | {"c": 0.7 * x + 0.7 * y / y.std() + noise[3]}).head(n)
    gone = rng.random(n) < expit(0.8 * (y[:n] - y.mean()) / y.std() + 0.5 * w[:n] - 0.8)
    return table.assign(a=table["a"].mask(gone)), (mean(1)[1] - mean(0)[1]).mean()


def judged(design, options, seed):
    warnings.simplefilter("ignore", hs.HalfseenWarning)
    table, truth = study(design, options.n, seed)
    tiers = [list("abwi"), ["x"], list("myc")] if options.tiers else []
    found = hs.effect(table, "x", "y", tiers=tiers, jobs=1)
    main, adjusted = found.contrasts.iloc[0], set(found.adjustment)
    covered = main["lower"] <= truth <= main["upper"]
    harmful, both = bool(adjusted & {"m", "c"}), adjusted >= {"a", "b"}
    return main["estimate"] / truth - 1, covered, both, harmful, "i" in adjusted


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("designs", nargs="*", default=DESIGNS)
    parser.add_argument("--tables", type=int, default=300)
    parser.add_argument("--n", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--tiers", action="store_true", help="say what comes before the cause")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.tables)
    print("| Design | Bias | Coverage | Both confounders | Mediator or collider | Instrument |")
    for name in options.designs:
        with ProcessPoolExecutor(2) as pool:
            runs = list(pool.map(partial(judged, name, options), seeds))
        print(f"| {name} |", " | ".join(f"{v:.1%}" for v in np.mean(runs, axis=0)), "|", flush=True)
