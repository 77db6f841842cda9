"""The peers' structural Hamming distance (SHD) to the true CPDAG, on the tables of peer_shd.csv.

    pip install flopsearch==0.3.0 causal-learn==0.1.4.8 scikit-learn
    python benchmarks/accuracy/peers.py [--write]

Each peer runs at every setting below, and the one with the lowest sum stands for it, which favours
the peer. `--write` stores that one's distances in peer_shd.csv, where `graphs.py recorded` reads
them. flopsearch takes no seed, so its distances move a little from run to run.
"""

import argparse
import warnings
from pathlib import Path

import flopsearch
import numpy as np
import pandas as pd
from causallearn.search.ConstraintBased.PC import pc
from scipy.special import ndtri
from sklearn.experimental import enable_iterative_imputer  # noqa: F401
from sklearn.impute import IterativeImputer

import halfseen as hs

STORED = Path(__file__).parent / "peer_shd.csv"
DESIGN = ["p", "n", "degree", "mechanism"]


def normal_scores(table: pd.DataFrame) -> np.ndarray:
    return ndtri(table.rank() / (table.count() + 1)).to_numpy()


def impute_flop(table: pd.DataFrame, seed: int) -> dict[str, np.ndarray]:
    imputer = IterativeImputer(sample_posterior=True, random_state=seed)
    filled = imputer.fit_transform(normal_scores(table))
    return {
        f"penalty {penalty}": flopsearch.flop(filled, penalty, restarts=20) > 0
        for penalty in (2, 4, 6, 8)
    }


def causal_learn(table: pd.DataFrame, seed: int) -> dict[str, np.ndarray]:
    """PC-stable, in which each test uses the rows that are complete for its variables."""
    found = {}
    for scale, values in (("values", table.to_numpy()), ("normal scores", normal_scores(table))):
        for alpha in (0.01, 0.05):
            ends = pc(values, alpha, "mv_fisherz", show_progress=False).G.graph
            found[f"{scale}, alpha {alpha}"] = (ends != 0) & ((ends == -1) | (ends.T == 1))
    return found


def distances(design: dict) -> dict[tuple[str, str], int]:
    truth = hs.simulate("causal", **design)
    return {
        (peer.__name__, setting): hs.metrics.shd(graph, truth.graph)
        for peer in (impute_flop, causal_learn)
        for setting, graph in peer(truth.data.astype(float), design["seed"]).items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true")
    write = parser.parse_args().write
    warnings.simplefilter("ignore", hs.HalfseenWarning)
    stored = pd.read_csv(STORED)
    found = pd.DataFrame(map(distances, stored[[*DESIGN, "seed"]].to_dict("records")))
    found.columns = pd.MultiIndex.from_tuples(found.columns)
    for peer in found.columns.unique(0):
        both = found[peer].assign(stored=stored[peer])
        means = both.groupby([stored[key] for key in DESIGN]).mean().T
        means.columns = ["{1} x {0}, degree {2}, {3}".format(*key) for key in means.columns]
        means["sum"] = means.sum(axis=1)
        best = means["sum"].drop("stored").idxmin()
        same = both.eq(stored[peer], axis=0).sum()
        print(f"{peer}: best at {best}\n{means.assign(same_as_stored=same).round(1).to_string()}\n")
        stored[peer] = both[best]
    if write:
        stored.to_csv(STORED, index=False)


if __name__ == "__main__":
    main()
