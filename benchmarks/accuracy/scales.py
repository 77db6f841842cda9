"""Scales at two levels, and the graph among constructs.

python benchmarks/accuracy/scales.py constructs|effects [--tables 60] [--first-seed 100]
python benchmarks/accuracy/scales.py keys TABLE.csv ...     (each beside its TABLE_key.csv)
"""

import argparse
import warnings
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd

import halfseen as hs
from halfseen_builtins.engines.linear_sem import random_weights, solved, standardised

warnings.simplefilter("ignore", hs.HalfseenWarning)


def answers(factors, rng):
    """Five items of five levels for each; a quarter are reversed, and a tenth of the cells
    missing."""
    columns, scales, n = {}, {}, len(factors)
    for f, factor in enumerate(factors.T):
        scales[f"F{f + 1}"] = [f"q{5 * f + i + 1}" for i in range(5)]
        for name in scales[f"F{f + 1}"]:
            loading = rng.uniform(0.5, 0.85) * (-1 if rng.random() < 0.25 else 1)
            answer = loading * factor + np.sqrt(1 - loading**2) * rng.standard_normal(n)
            levels = 1 + np.searchsorted(
                np.array([-1.3, -0.5, 0.4, 1.2]) + rng.normal(0, 0.3), answer
            )
            columns[name] = np.where(rng.random(n) < 0.1, np.nan, levels)
    return pd.DataFrame(columns), scales


def constructs(seed, k=8, n=1000):
    """Wrong adjacencies among k constructs, of which age and sex cause the first two."""
    rng = np.random.default_rng(seed)
    weights = random_weights(k, 2.5, rng, 0.3, 0.7)
    covariates = {"age": rng.integers(18, 80, n), "sex": rng.integers(0, 2, n)}
    pushes = np.pad(0.4 * standardised(np.c_[*covariates.values()]), ((0, 0), (0, k - 2)))
    frame, scales = answers(
        standardised(solved(pushes + rng.standard_normal((n, k)), weights)), rng
    )
    true, found = {frozenset(pair) for pair in np.argwhere(weights).tolist()}, {}
    for label, given in (("given", scales), ("auto", "auto")):
        graph = hs.discover(frame.assign(**covariates), scales=given, jobs=1)
        number = {
            name: int(np.median([(int(i[1:]) - 1) // 5 for i in items]))
            for name, items in graph.scales.items()
        }
        edges = graph.edges[["source", "target"]].map(number.get).dropna().to_numpy().tolist()
        found[label] = len(true ^ {frozenset(pair) for pair in edges})
    return found


def effects(seed, n=1000):
    """F2 moves F3 by 0.4 standard deviations, and F1 confounds."""
    rng = np.random.default_rng(seed)
    a, b, c = rng.standard_normal((3, n))
    b = 0.6 * a + 0.8 * b
    frame, scales = answers(np.c_[a, b, 0.4 * a + 0.4 * b + 0.488**0.5 * c], rng)
    effect = hs.effect(frame, "F2", "F3", adjust=["F1"], scales=scales, jobs=1)
    main = effect.contrasts.iloc[0]
    truth = 0.4 * np.sign(main["estimate"])  # a construct has no sign of its own
    return {
        "bias": main["estimate"] / truth - 1,
        "coverage": float(main["lower"] <= truth <= main["upper"]),
    }


def keys(file):
    found = hs.cluster(file)
    for name, key in pd.read_csv(file.with_stem(f"{file.stem}_key"), index_col=0).items():
        for level in filter(None, (found, found.broad)):
            labels = level.labels.mask(level.labels == 0, -1 - np.arange(len(level.names)))
            index = hs.metrics.adjusted_rand(labels[key.dropna().index], key.dropna())
            print(file.stem, name, f"{level.k} clusters: {index:.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("constructs", "effects", "keys"))
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--tables", type=int, default=60)
    parser.add_argument("--first-seed", type=int, default=100)
    given = parser.parse_args()
    for file in given.files:
        keys(file)
    if given.part != "keys":
        seeds = range(given.first_seed, given.first_seed + given.tables)
        with ProcessPoolExecutor(2) as pool:
            runs = pool.map(constructs if given.part == "constructs" else effects, seeds)
            print(pd.DataFrame(runs).mean().round(3).to_string())
