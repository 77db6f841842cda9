"""Each cluster's first principal component, and how each variable stands to the components."""

import numpy as np
import pandas as pd

from halfseen._data.estimate import Estimate
from halfseen._inference.whitening import Whitened
from halfseen.linalg import square


class Loadings:
    """The components of the clusters 1, ..., k in `assignment`.

    Row c of `weights` (k x q) makes component c + 1, with unit variance, from the columns of
    `nodes.matrix`. `loadings` (k x p) holds its correlation with every variable.
    """

    def __init__(self, estimate: Estimate, assignment: np.ndarray) -> None:
        self.estimate, self.assignment = estimate, assignment
        self.nodes = nodes = Whitened(estimate.correlations, estimate.blocks)
        self.weights = np.zeros((assignment.max(), len(nodes.matrix)))
        owners = estimate.blocks.owners
        owner, signed = assignment[owners], estimate.blocks.widths[owners] == 1
        for c, row in enumerate(self.weights, 1):
            own = np.flatnonzero(owner == c)
            values, vectors = np.linalg.eigh(square(nodes.matrix, own))
            first = vectors[:, -1]
            row[own] = first * _direction(first[signed[own]], first) / np.sqrt(values[-1])
        self.loadings = nodes.collapse(self.weights @ nodes.matrix)

    def variables(self, stability: np.ndarray | None) -> pd.DataFrame:
        """The table that becomes `Partition.variables`."""
        cluster, each = self.assignment, np.arange(len(self.assignment))
        loadings = np.vstack([np.full(len(each), np.nan), self.loadings])  # row 0 is "none"
        strength = np.abs(self.loadings).round(10)  # so that ties go to the first name
        member = cluster == np.arange(1, len(loadings))[:, None]
        rivals = np.vstack([np.full(len(each), -1), np.where(member, -2, strength)])
        runner_up = rivals.argmax(axis=0)
        representative = np.zeros(len(each), dtype=bool)
        representative[np.where(member, strength, -1).argmax(axis=1)] = True
        columns = {
            "variable": self.estimate.names,
            "cluster": cluster,
            "loading": loadings[cluster, each],
            "reversed": loadings[cluster, each] < 0,
            "runner_up": runner_up,
            "runner_up_loading": loadings[runner_up, each],
            "stability": np.nan if stability is None else stability,
            "representative": representative,
        }
        return pd.DataFrame(columns)


def _direction(signed: np.ndarray, every: np.ndarray) -> float:
    """The sign that most weights have; failing that their sum's, and then the first one's."""
    votes = (np.sign(signed).sum(), signed.sum(), *signed, *every)
    return next(float(np.sign(vote)) for vote in votes if abs(vote) > 1e-9)
