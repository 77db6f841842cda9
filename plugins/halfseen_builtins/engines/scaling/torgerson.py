"""Points from their inner products, as in Torgerson (1952)."""

import numpy as np
from scipy.linalg import eigh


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
