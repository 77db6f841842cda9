"""Each cluster's first principal component, and how each variable stands to the components."""

import numpy as np
import pandas as pd

from halfseen._clusters.nodes import Nodes
from halfseen._results.estimate import Estimate, square


class Structure:
    """The components of the clusters 1, ..., k in `assignment`.

    Row c of `weights` (k x q) makes component c + 1, with unit variance, from the columns of
    `nodes.matrix`. `loadings` (k x p) holds its correlation with every variable.
    """

    def __init__(self, estimate: Estimate, assignment: np.ndarray) -> None:
        self.estimate, self.assignment = estimate, assignment
        self.nodes = nodes = Nodes(estimate.correlations, estimate.starts)
        self.weights = np.zeros((assignment.max(), len(nodes.matrix)))
        owner, signed = assignment.repeat(nodes.widths), (nodes.widths == 1).repeat(nodes.widths)
        for c, row in enumerate(self.weights, 1):
            own = np.flatnonzero(owner == c)
            values, vectors = np.linalg.eigh(square(nodes.matrix, own))
            first = vectors[:, -1]
            row[own] = first * _direction(first[signed[own]], first) / np.sqrt(values[-1])
        self.loadings = nodes.collapse(self.weights @ nodes.matrix)

    def variables(self, draws: np.ndarray | None) -> pd.DataFrame:
        """The table that becomes `Partition.variables`."""
        cluster, each = self.assignment, np.arange(len(self.assignment))
        loadings = np.vstack([np.full(len(each), np.nan), self.loadings])  # row 0 is "none"
        strength = np.abs(self.loadings).round(10)  # so that ties go to the first name
        member = cluster == np.arange(1, len(loadings))[:, None]
        rivals = np.vstack([np.full(len(each), -1), np.where(member, -2, strength)])
        runner_up = rivals.argmax(axis=0)
        representative = np.zeros(len(each), dtype=bool)
        representative[np.where(member, strength, -1).argmax(axis=1)] = True
        return pd.DataFrame(
            {
                "variable": self.estimate.names,
                "cluster": cluster,
                "loading": loadings[cluster, each],
                "reversed": loadings[cluster, each] < 0,
                "runner_up": runner_up,
                "runner_up_loading": loadings[runner_up, each],
                "stability": np.nan if draws is None else self._stability(draws),
                "representative": representative,
            }
        )

    def _stability(self, draws: np.ndarray) -> np.ndarray:
        """The share of draws in which a variable stays put when all may move to a better place."""
        labels, placed = self.assignment - 1, self.assignment > 0
        least = np.where(placed, 0.0, np.inf)
        if not placed.any():
            return np.full(len(labels), np.nan)
        stays = [Nodes(d, self.nodes.starts).fit(labels, least).labels == labels for d in draws]
        return np.where(placed, np.mean(stays, axis=0), np.nan)


def _direction(signed: np.ndarray, every: np.ndarray) -> float:
    """The sign that most weights have; failing that their sum's, and then the first one's."""
    votes = (np.sign(signed).sum(), signed.sum(), *signed, *every)
    return next(float(np.sign(vote)) for vote in votes if abs(vote) > 1e-9)
