"""Clusters around latent components: maximise the sum of the clusters' first eigenvalues.

Vigneau and Qannari (2003). The search moves one variable at a time, from three starts: Ward's
tree on 1 - r^2, Ward's tree on the likeness of the variables' rows of correlations, and the
varimax rotation of k principal components.
"""

from functools import cached_property

import numpy as np
from scipy.linalg import lapack

from halfseen.plugin import ClusterInput, Context, Partition, Whitened
from halfseen_builtins.engines.clusters import agglomeration
from halfseen_builtins.engines.clusters.components import fit_components
from halfseen_builtins.engines.clusters.number_of_clusters import KChoosing, choose, partition

_ROTATIONS = 5
_MOST_ROTATED = 60  # components; the cost of a rotation grows with the cube of their number


class Components(KChoosing):
    """Clustering of variables around their first principal components, whatever their signs."""

    name = "components"
    citation = (
        "Vigneau, E. and Qannari, E. M. (2003). Clustering of variables around latent components. "
        "Communications in Statistics - Simulation and Computation, 32, 1131-1150."
    )

    def cluster(self, given: ClusterInput, context: Context) -> Partition:
        test = self.cluster_test(given.estimate, move=True)
        associations = test.nodes.associations()
        related = test.related(associations)
        if given.k is None:
            search = _Search(test.nodes, associations, related)
            return choose(test, search.best, int(related.sum()) - 1, context)
        if related.sum() <= given.k:
            related[:] = True
        labels = _Search(test.nodes, associations, related).best(given.k)
        fit = fit_components(test.nodes, labels, np.where(related, 0, test.least))
        return partition(test.names, fit.labels)


class _Search:
    """Partitions of the `related` variables. The others would each take a cluster to itself."""

    def __init__(self, nodes: Whitened, associations: np.ndarray, related: np.ndarray) -> None:
        self._nodes, self._related = nodes, related
        self._associations = associations[related][:, related]
        self._least = np.where(related, 0.0, np.inf)

    def best(self, k: int) -> np.ndarray:
        starts = [agglomeration.cut(tree, k) for tree in self._trees]
        if 1 < k <= _MOST_ROTATED:
            starts.append(self._varimax(k))
        fits = []
        for start in starts[: 1 if k == 1 else None]:
            labels = np.full(len(self._nodes.blocks), -1)
            labels[self._related] = start
            fits.append(fit_components(self._nodes, labels, self._least))
        return max(fits, key=lambda fit: (len(fit.eigenvalues), fit.eigenvalues.sum())).labels

    @cached_property
    def _trees(self) -> list[np.ndarray]:
        """The second compares two variables' rows by cosine, leaving out their own entries."""
        others = self._associations - np.eye(len(self._associations))
        squares = others**2
        lengths = np.maximum(squares.sum(axis=1)[:, None] - squares, 1e-12)
        likeness = (others @ others.T) ** 2 / (lengths * lengths.T)
        return [agglomeration.grow(1 - alike, "ward") for alike in (squares, likeness)]

    @cached_property
    def _principal(self) -> np.ndarray:
        own = self._related.repeat(self._nodes.blocks.widths)
        values, vectors = np.linalg.eigh(self._nodes.matrix[own][:, own])
        return (vectors * np.sqrt(np.maximum(values, 0)))[:, ::-1][:, :_MOST_ROTATED]

    def _varimax(self, k: int) -> np.ndarray:
        """A few rotations are enough from axes through k far-apart variables (pivoted QR)."""
        loadings = np.ascontiguousarray(self._principal[:, :k])
        aim = loadings[lapack.dgeqp3(loadings.T)[1][:k] - 1].T
        for _ in range(_ROTATIONS):
            left, _, right, _ = lapack.dgesdd(aim)
            rotated = loadings @ (left @ right)
            squares = rotated * rotated
            aim = loadings.T @ (rotated * (squares - squares.sum(axis=0) / len(squares)))
        first = self._nodes.blocks.select(self._related).first
        return np.add.reduceat(squares, first).argmax(axis=1)
