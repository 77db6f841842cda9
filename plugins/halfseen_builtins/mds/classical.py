"""Classical scaling: the leading eigenvectors of -J D^2 J / 2, where J centres.

Torgerson (1952). Several sources are averaged, and a pair that none has gets the overall mean.
"""

from typing import Any

import numpy as np
from scipy.linalg import eigh

from halfseen.plugin import Context, Embedding, HalfseenError
from halfseen_builtins.mds.sources import Scaling, Sources


class Classical(Scaling):
    """Torgerson's classical scaling: one eigendecomposition, in the dissimilarities' units."""

    name = "classical"
    citation = (
        "Torgerson, W. S. (1952). Multidimensional scaling: I. Theory and method. "
        "Psychometrika, 17, 401-419."
    )

    def scale(self, sources: Sources, start: Any, context: Context) -> Embedding:
        if start is not None:
            raise HalfseenError("Classical scaling takes no start. Remove it, or use 'proxscal'.")
        sources.average()
        given, weights = sources.square(sources.values[0]), sources.square(sources.weights[0])
        points = torgerson(given, self.dimensions)
        distances = np.sqrt(sum((x - x[:, None]) ** 2 for x in points.T))
        cross, ours, theirs = (
            np.vdot(weights * a, b)
            for a, b in ((given, distances), (distances, distances), (given, given))
        )
        stress = max(0.0, float(1 - cross**2 / (ours * theirs)))  # at the best overall scale
        return Embedding(points, stress, {"eigenvalues": (points**2).sum(axis=0).tolist()})


def torgerson(dissimilarities: np.ndarray, dimensions: int) -> np.ndarray:
    products = dissimilarities**2 / -2
    products -= products.mean(axis=0)
    products -= products.mean(axis=1, keepdims=True)
    return principal(products, dimensions)


def principal(products: np.ndarray, dimensions: int) -> np.ndarray:
    """The points whose inner products are nearest to `products`; spare dimensions are 0."""
    p = len(products)
    values, vectors = eigh(products, subset_by_index=(max(0, p - dimensions), p - 1))
    if len(values) < min(p, dimensions):  # LAPACK's search by index can miss tied eigenvalues
        values, vectors = (found[..., -dimensions:] for found in np.linalg.eigh(products))
    lengths = np.sqrt(np.where(values > 1e-12 * values[-1], values, 0))
    points = np.zeros((p, dimensions))
    points[:, : len(values)] = (vectors * lengths)[:, ::-1]
    return points * signs(points)


def signs(points: np.ndarray) -> np.ndarray:
    """The reflection of each axis that puts its furthest point on the positive side."""
    return np.where(points.max(axis=0) >= -points.min(axis=0), 1.0, -1.0)
