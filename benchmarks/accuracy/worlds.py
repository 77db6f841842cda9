"""The default graph's distance (SHD) to the true CPDAG where the Gaussian copula is not the truth.

    python benchmarks/accuracy/worlds.py [--networks FOLDER] [--first-seed 5000] [--search pc]

Without --first-seed it uses the seeds on which release 0.1.0 and Tetrad were scored
(peer_shd_worlds.csv). FOLDER holds network_NAME.json files, as the `categorical` simulator takes
them. "Tetrad" is the best of its scores for each world.
"""

import argparse
import time
import warnings
from pathlib import Path

import numpy as np
import pandas as pd

import halfseen as hs

WORLDS = {
    "latent": {"simulator": "causal", "degree": 3},
    "recorded": {"simulator": "recorded"},
    "blended": {"simulator": "recorded", "share": 0.5},
    "curved": {"simulator": "recorded", "share": 0.5, "curved": 0.5},
    "recorded-5000": {"simulator": "recorded", "n": 5000},
    "blended-5000": {"simulator": "recorded", "share": 0.5, "n": 5000},
}


def scored(design, seeds, search):
    """The mean distance, and the median seconds."""
    distances, seconds = [], []
    for seed in seeds:
        truth = hs.simulate(seed=seed, **design)
        start = time.perf_counter()
        graph = hs.discover(truth.data, search=search, exogenous=[])
        seconds.append(time.perf_counter() - start)
        distances.append(hs.metrics.shd(graph.best, truth.graph))
    return np.mean(distances), np.median(seconds)


def show(designs, options):
    peers, rows = pd.read_csv(Path(__file__).with_name("peer_shd_worlds.csv")), {}
    for name, design in designs.items():
        known = peers[peers["world"] == name]
        if options.first_seed is None:
            seeds, tetrad = known["seed"], known[["dg1", "dg2", "numeric2", "bdeu"]].mean().min()
            rows[name] = {"0.1.0": known["halfseen_0_1_0"].mean(), "Tetrad": tetrad}
        else:
            seeds = range(options.first_seed, options.first_seed + 5 * len(known))
        distance, seconds = scored(design, seeds, options.search)
        rows[name] = rows.get(name, {}) | {"halfseen": distance, "seconds": seconds}
    table = pd.DataFrame(rows).T
    print(pd.concat([table, table.sum().to_frame("sum").T]).round(2).to_string(), end="\n\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--networks", type=Path)
    parser.add_argument("--first-seed", type=int)
    parser.add_argument("--search")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", hs.HalfseenWarning)
    show(WORLDS, arguments)
    if folder := arguments.networks:
        files = {name: folder / f"network_{name}.json" for name in ("child", "insurance", "alarm")}
        show({n: {"simulator": "categorical", "network": f} for n, f in files.items()}, arguments)
