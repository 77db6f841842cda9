"""How sure a search is of each edge and arrow."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from halfseen.linalg import square

SURE = 0.8
"""The probability from which an arrow is stated."""
LISTED = 0.05
"""The probability from which a pair without an edge is listed."""
COLUMNS = ("probability", "direction_probability", "hidden_cause")
MATRICES = ("probability", "direction", "hidden", "disputed")


@dataclass(frozen=True, eq=False)
class Uncertainty:
    """What a search may hand back beside its best CPDAG. The pipeline then states only the arrows
    that are sure, and `effect` consults the plausible graphs.

    Attributes
    ----------
    probability : ndarray of shape (p, p)
        That an edge joins i and j.
    direction : ndarray of shape (p, p)
        That there is an edge and it is i -> j.
    graphs : ndarray of shape (k, 3)
        Equally plausible CPDAGs. The row (g, i, j) says that graph g has i -> j, or i - j if it
        has the row (g, j, i) too.
    count : int
        The number of those graphs.
    hidden : ndarray of shape (p, p)
        The edges that a hidden common cause explains better than an arrow.
    disputed : ndarray of shape (p, p)
        The arrows i -> j that the knowledge bans, and that the data speak strongly for.
    """

    probability: np.ndarray
    direction: np.ndarray
    graphs: np.ndarray
    count: int
    hidden: np.ndarray
    disputed: np.ndarray

    def pdags(self) -> Iterator[np.ndarray]:
        """Each plausible graph as a boolean matrix."""
        for number in range(self.count):
            pdag = np.zeros(self.probability.shape, bool)
            pdag[*self.graphs[self.graphs[:, 0] == number, 1:].T] = True
            yield pdag

    def reorder(self, keep: np.ndarray) -> "Uncertainty":
        """With the variable `keep[k]` in place k."""
        graphs = self.graphs.copy()
        graphs[:, 1:] = np.argsort(keep)[graphs[:, 1:]]
        matrices: dict[str, Any] = {name: square(getattr(self, name), keep) for name in MATRICES}
        return replace(self, graphs=graphs, **matrices)

    def overlaid(self, part: "Uncertainty", places: np.ndarray) -> "Uncertainty":
        """With the pairs among the variables at `places` as `part`, which is of those, has them."""
        matrices = {name: getattr(self, name).copy() for name in MATRICES}
        for name, matrix in matrices.items():
            matrix[np.ix_(places, places)] = getattr(part, name)
        inner = part.graphs.copy()
        inner[:, 1:] = places[inner[:, 1:]]
        outer = self.graphs[~np.isin(self.graphs[:, 1:], places).all(axis=1)]
        return replace(self, graphs=np.concatenate([inner, outer]), **matrices)


def chance(probability: float) -> str:
    """Rounded down, so that nothing short of `SURE` looks like it, and never to certainty."""
    hundredths = int(probability * 100 + 1e-6)
    return "under 0.01" if hundredths < 1 else f"{min(hundredths, 99) / 100:.2f}"
