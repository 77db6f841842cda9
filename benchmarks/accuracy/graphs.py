"""The default search's structural Hamming distance (SHD) to the true CPDAG, beside its peers'.

    python benchmarks/accuracy/graphs.py recorded [--networks FOLDER]
    python benchmarks/accuracy/graphs.py fresh [--networks FOLDER] [--first-seed 5000]
    python benchmarks/accuracy/graphs.py noise
    python benchmarks/accuracy/graphs.py real TABLE.csv TRUTH.csv

`recorded` uses the seeds on which other tools were scored (peer_shd*.csv); `fresh` runs the preset
copula-pc beside the default on new ones. FOLDER holds network_NAME.csv files, as the `causal`
simulator takes them. TRUTH.csv has the columns source and target.
"""

import argparse
import warnings
from pathlib import Path

import numpy as np
import pandas as pd

import halfseen as hs

HERE = Path(__file__).parent
DESIGNS = {
    "degree 2, MAR": {},
    "degree 2, MCAR": {"mechanism": "mcar"},
    "degree 4, MAR": {"degree": 4},
    "n=5000, degree 3, MAR": {"n": 5000, "degree": 3},
    "n=200": {"n": 200},
    "p=100": {"p": 100},
}


def distances(seed, presets=(None,), **design):
    truth = hs.simulate("causal", seed=seed, **design)
    estimate = hs.correlate(truth.data)
    graphs = (hs.discover(estimate, preset=name).best for name in presets)
    return [hs.metrics.shd(graph, truth.graph) for graph in graphs]


def show(means):
    print(pd.concat([means, means.sum().to_frame("sum").T]).round(1).to_string(), end="\n\n")


def recorded(options):
    peers = pd.read_csv(HERE / "peer_shd.csv").drop(columns="edges")
    keys = ["p", "n", "degree", "mechanism"]
    peers["halfseen"] = [distances(**row)[0] for row in peers[[*keys, "seed"]].to_dict("records")]
    show(peers.drop(columns="seed").groupby(keys).mean())
    if options.networks:
        peers = pd.read_csv(HERE / "peer_shd_networks.csv")
        peers["halfseen"] = [
            distances(row.seed, n=row.n, network=options.networks / f"network_{row.network}.csv")[0]
            for row in peers.itertuples()
        ]
        show(peers.groupby("network")[["copula_pc", "halfseen"]].mean())


def fresh(options):
    files = sorted(options.networks.glob("network_*.csv")) if options.networks else []
    designs = DESIGNS | {path.stem: {"n": 2000, "network": path} for path in files}
    for name, design in designs.items():
        count = options.replicates // (4 if {"p", "network"} & set(design) else 1)
        seeds = range(options.first_seed, options.first_seed + count)
        ours, paper = np.mean([distances(s, (None, "copula-pc"), **design) for s in seeds], axis=0)
        print(f"| {name} | {count} | {ours:.1f} | {paper:.1f} | {paper / ours:.1f}x |", flush=True)


def noise(options):
    rng = np.random.default_rng(options.first_seed)
    for shape in ((15, 30), (200, 20), (1000, 20), (200, 100)):
        found = [len(hs.discover(rng.random(shape)).edges) for _ in range(options.replicates)]
        print(f"{shape[0]} x {shape[1]}: {np.mean(found):.2f} edges")


def real(options):
    def pairs(edges):
        return {frozenset(pair) for pair in zip(edges["source"], edges["target"], strict=True)}

    estimate, truth = hs.correlate(options.files[0]), pairs(pd.read_csv(options.files[1]))
    for search in ("order", "pc"):
        found = pairs(hs.discover(estimate, search=search).edges)
        print(f"{search}: {len(found & truth)} true and {len(found - truth)} false adjacencies")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    experiments = {each.__name__: each for each in (recorded, fresh, noise, real)}
    parser.add_argument("experiment", choices=experiments)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--networks", type=Path)
    parser.add_argument("--first-seed", type=int, default=5000)
    parser.add_argument("--replicates", type=int, default=40)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", hs.HalfseenWarning)
    experiments[arguments.experiment](arguments)
