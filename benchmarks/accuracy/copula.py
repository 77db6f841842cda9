"""The copula estimate's bias when y is missing at random given x, at n=5000.

python benchmarks/accuracy/copula.py --replicates 40
"""

import argparse
import warnings
from itertools import product

import numpy as np
import pandas as pd

import halfseen as hs

MARGINS = {
    "continuous": np.exp,
    "ordinal": lambda z: np.digitize(z, [-1, -0.3, 0.3, 1]).astype(float),
    "zero-inflated": lambda z: np.maximum(z + 0.3, 0),
}
GAPS = {
    "below": lambda x: x < 0,
    "above": lambda x: x > 0,
    "between": lambda x: np.abs(x) < 0.8,
    "outside": lambda x: np.abs(x) > 0.8,
}


def error(r, margin, gaps, seed):
    x, y = np.random.default_rng(seed).multivariate_normal([0, 0], [[1, r], [r, 1]], 5000).T
    frame = pd.DataFrame({"x": x, "y": np.where(GAPS[gaps](x), np.nan, MARGINS[margin](y))})
    return hs.correlate(frame, seed=seed).matrix.loc["x", "y"] - r


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replicates", type=int, default=40)
    seeds = range(parser.parse_args().replicates)
    warnings.simplefilter("ignore", hs.HalfseenWarning)
    cells = product((0.6, 0.9), MARGINS, GAPS, seeds)
    found = pd.DataFrame(
        [(*cell, error(*cell)) for cell in cells], columns=["r", "margin", "gaps", "seed", "error"]
    )
    print(found.pivot_table("error", ["r", "margin"], "gaps").round(4).to_string())


if __name__ == "__main__":
    main()
