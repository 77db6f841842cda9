"""Forgy's k-means: minimise the sum of squared distances from points to their clusters' centres.

Forgy (1965). From k distinct random points, assign all points to their nearest centres, move the
centres to the means, and repeat. The points are the variables' MDS coordinates.
"""

from typing import Any, cast

import numpy as np
from pydantic import Field

from halfseen.plugin import ClusterInput, Context, Embedding, HalfseenError, Partition, kernel
from halfseen_builtins.engines.clusters.number_of_clusters import KChoosing, choose


class Forgy(KChoosing):
    """Batch k-means on the MDS map, from many random starts."""

    name = "forgy"
    uses_dissimilarity = uses_mds = True
    citation = (
        "Forgy, E. W. (1965). Cluster analysis of multivariate data: efficiency versus "
        "interpretability of classifications. Biometrics, 21, 768-769."
    )

    starts: int = Field(50, ge=1, description="Random starts; the tightest result wins")
    iterations: int = Field(100, ge=1, description="Most iterations from each start")

    def cluster(self, given: ClusterInput, context: Context) -> Partition:
        points = cast(Embedding, given.embedding).coordinates
        distinct = points[np.unique(points.round(9), axis=0, return_index=True)[1]]

        def best(k: int) -> np.ndarray:
            rng = context.child(k).rng()
            picks = rng.random((self.starts, len(distinct))).argsort(axis=1)[:, :k]
            return min((self.run(points, c) for c in distinct[picks]), key=lambda r: r[1])[0]

        if given.k is None:
            test = self.cluster_test(given.estimate)
            return choose(test, best, min(len(distinct), len(points) - 1), context)
        if given.k > len(distinct):
            raise HalfseenError(
                f"k cannot be {given.k}: the map has only {len(distinct)} distinct points. "
                "Give a smaller k."
            )
        return Partition(given.estimate.names, best(given.k) + 1)

    def run(self, points: Any, centres: Any) -> tuple[np.ndarray, float]:
        """From given centres: each point's cluster from 0, and the sum of squares within."""
        points, centres = (np.array(a, dtype=float, order="C") for a in (points, centres))
        if points.ndim != 2 or points.shape[1:] != centres.shape[1:] or not len(centres):
            raise HalfseenError("The points and centres must be matrices of equal width.")
        labels, counts = np.full(len(points), -1), np.empty(len(centres))
        _iterate(points, centres, self.iterations, labels, counts)
        return labels, float(((points - centres[labels]) ** 2).sum())


@kernel(fast=True, _nrt=False)
def _iterate(
    points: np.ndarray, centres: np.ndarray, iterations: int, labels: np.ndarray, counts: np.ndarray
) -> None:
    """A cluster that falls empty starts again at the point that is furthest from its centre."""
    (p, d), k = points.shape, len(centres)
    for _ in range(iterations):
        moved, furthest, widest = False, 0, -1.0
        for i in range(p):
            nearest, least = 0, np.inf
            for c in range(k):
                square = 0.0
                for a in range(d):
                    square += (points[i, a] - centres[c, a]) ** 2
                if square < least:
                    nearest, least = c, square
            moved, labels[i] = moved or nearest != labels[i], nearest
            if least > widest:
                furthest, widest = i, least
        if not moved:
            break
        for c in range(k):
            counts[c] = 0.0
            for a in range(d):
                centres[c, a] = points[furthest, a]
        for i in range(p):
            c = labels[i]
            counts[c] += 1
            for a in range(d):
                centres[c, a] += (points[i, a] - centres[c, a]) / counts[c]
