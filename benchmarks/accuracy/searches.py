"""PC's mean SHD to the true CPDAG, by collider rule and alpha.

python benchmarks/accuracy/searches.py --replicates 20
"""

import argparse
import warnings
from itertools import product

import pandas as pd

import halfseen as hs

DESIGNS = {
    "mar": {},
    "mcar": {"mechanism": "mcar"},
    "n=200": {"n": 200},
    "n=5000": {"n": 5000},
    "degree 4": {"degree": 4},
    "p=50": {"p": 50},
}
RULES = ("standard", "conservative", "majority", "max-p")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replicates", type=int, default=20)
    parser.add_argument("--alphas", type=float, nargs="+", default=[0.001, 0.005, 0.01, 0.05])
    options = parser.parse_args()
    warnings.simplefilter("ignore", hs.HalfseenWarning)
    rows = []
    for (design, settings), seed in product(DESIGNS.items(), range(options.replicates)):
        truth = hs.simulate("causal", seed=1000 + seed, **settings)
        estimate = hs.correlate(truth.data, jobs=1)
        for rule, alpha in product(RULES, options.alphas):
            graph = hs.discover(estimate, search={"name": "pc", "colliders": rule, "alpha": alpha})
            rows.append((design, rule, alpha, hs.metrics.shd(graph, truth.graph)))
    found = pd.DataFrame(rows, columns=["design", "rule", "alpha", "shd"])
    means = found.pivot_table("shd", ["rule", "alpha"], "design", sort=False)
    print(means.assign(sum=means.sum(axis=1)).round(1).to_string())


if __name__ == "__main__":
    main()
