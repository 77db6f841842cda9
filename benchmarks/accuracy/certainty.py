"""Whether the default graph's probabilities and stated arrows can be trusted.

    python benchmarks/accuracy/certainty.py simulated [--first-seed 5000] [--tables 100]
    python benchmarks/accuracy/certainty.py real TIERS.json [--seeds 10]
    python benchmarks/accuracy/certainty.py seeds TABLE.csv ... [--seeds 10]
    python benchmarks/accuracy/certainty.py fit

TIERS.json maps the names of CSV files beside it to their `tiers`, and perhaps to columns to `drop`
or to read as `nominal`. The tier "rest" is every other column, and comes last unless it is placed.
`fit` estimates the weights in `engines/plausible/weighing.py`, on seeds from 100.
"""

import argparse
import json
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from worlds import WORLDS

import halfseen as hs
from halfseen_builtins.engines.plausible.weighing import evidence

TRAINING = [
    (WORLDS["latent"], 150),
    (WORLDS["blended"], 120),
    (WORLDS["curved"], 120),
    (WORLDS["blended-5000"], 40),
    ({"simulator": "causal", "n": 200}, 80),
    ({"simulator": "causal", "mechanism": "mcar"}, 60),
    ({"simulator": "causal", "degree": 5}, 30),
    ({"simulator": "causal", "p": 8, "n": 500}, 200),
    ({"simulator": "causal", "p": 60, "degree": 3}, 10),
    ({"simulator": "causal", "degree": 0, "n": 500}, 150),
]


def arrows(graph):
    return graph.pdag & ~graph.pdag.T


def runs(design, seeds):
    """Each table's graph, and its true CPDAG and DAG in the same order."""
    for seed in seeds:
        truth = hs.simulate(seed=seed, **design)
        graph = hs.discover(truth.data)
        if len(graph.names) == len(truth.graph.names):
            dag = hs.Graph.from_pdag(truth.graph.names, truth.dag)
            yield graph, truth.graph.reorder(graph.names), dag.reorder(graph.names)


def calibration(pairs):
    bins = pairs.groupby(np.minimum(pairs["probability"] // 0.2, 4))
    cells = (f"{b['probability'].mean():.2f}: {b['true'].mean():.2f} ({len(b)})" for _, b in bins)
    return " | ".join(cells)


def simulated(options):
    print("| World | Right | And compelled | Kept | Probability: share true (pairs), by bin |")
    seeds, everything = range(options.first_seed, options.first_seed + options.tables), []
    for name in options.worlds:
        counts, tables = np.zeros(4), []
        for graph, truth, dag in runs(WORLDS[name], seeds):
            stated, compelled, pairs = arrows(graph), arrows(truth), graph.pairs
            counts += np.sum(
                [stated & dag.pdag, stated & compelled, stated, compelled], axis=(1, 2)
            )
            ends = (pairs[end].map(graph.number) for end in ("source", "target"))
            tables.append(pairs.assign(true=truth.marks[*ends] != 0))
        shares = " | ".join(f"{share:.1%}" for share in counts[[0, 1, 1]] / counts[[2, 2, 3]])
        print(f"| {name} | {shares} | {calibration(pd.concat(tables))} |")
        everything += tables
    print(f"| all | | | | {calibration(pd.concat(everything))} |")


def real(options):
    """No column is guessed to be exogenous. The columns are shuffled by renaming them."""
    totals = np.zeros((options.seeds, 2, 2), int)
    for file, known in json.loads(options.files[0].read_text()).items():
        frame = pd.read_csv(
            options.files[0].parent / file, keep_default_na=False, na_values=["", "NA"]
        )
        frame, tiers = frame.drop(columns=known.get("drop", [])), [*known["tiers"], "rest"]
        ranks = {name: t for t, tier in enumerate(tiers) if tier != "rest" for name in tier}
        found = np.zeros_like(totals)
        for seed in range(options.seeds):
            shuffled = np.random.default_rng(seed).permutation(frame.columns)
            old = {f"v{j}": name for j, name in enumerate(shuffled)}
            nominal = [new for new, name in old.items() if name in known.get("nominal", [])]
            graph = hs.discover(
                frame[shuffled].set_axis([*old], axis=1), nominal=nominal, seed=seed
            )
            rank = np.array([ranks.get(old[name], tiers.index("rest")) for name in graph.names])
            ways = rank[:, None] < rank, rank[:, None] > rank
            found[seed] = [[(arrows(g) & way).sum() for way in ways] for g in (graph, graph.best)]
        totals += found
        print(f"{file}: stated, then best, forward and backward {found.mean(0).round(1).tolist()}")
    print(f"All: {totals.mean(0).round(1).tolist()}; stated, by seed: {totals[:, 0].tolist()}")


def seeds(options):
    for file in options.files:
        found = [arrows(hs.discover(file, exogenous=[], seed=s)) for s in range(options.seeds)]
        ever = np.any(found, axis=0)
        stated, turned = np.sum(found) / len(found), (ever & ever.T).sum() // 2
        print(f"{file.name}: {stated:.0f} arrows a run; {turned} reversed by another seed")


def fit(options):
    from sklearn.linear_model import LogisticRegression

    rows = []
    for design, count in TRAINING:
        for graph, truth, _ in runs(design, range(100, 100 + count)):
            sure = graph.uncertainty
            columns = evidence(graph.estimate, graph.pdag, sure.graphs, sure.count)
            seen = np.triu(columns[0] > -3.5, 1)  # in two plausible graphs or more
            rows.append(np.stack(np.broadcast_arrays(*columns, truth.marks != 0), axis=-1)[seen])
    table = np.concatenate(rows)
    model = LogisticRegression(C=np.inf, fit_intercept=False, solver="newton-cholesky")
    print(model.fit(table[:, :-1], table[:, -1]).coef_.round(2))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    experiments = {each.__name__: each for each in (simulated, real, seeds, fit)}
    parser.add_argument("experiment", choices=experiments)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument(
        "--worlds", nargs="*", choices=WORLDS, default=["latent", "blended", "curved"]
    )
    parser.add_argument("--first-seed", type=int, default=5000)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seeds", type=int, default=10)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", hs.HalfseenWarning)
    experiments[arguments.experiment](arguments)
