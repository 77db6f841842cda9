"""One PLS regression of a column on others, and the choice of its number of components."""

from collections.abc import Iterator

import numpy as np
from scipy.linalg import lapack

_PATIENCE = 3  # components without a better fit, after which cross-validation stops


class Folds:
    """PLS needs only cross-products, so a tall fold is replaced by their Cholesky factor."""

    def __init__(self, rows: np.ndarray, fold: np.ndarray) -> None:
        self._rows = rows
        self._members = [np.flatnonzero(fold == f) for f in range(fold.max() + 1)]
        self._products = [part.T @ part for part in map(rows.__getitem__, self._members)]

    def without(self, gaps: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Rows with the cross-products of those that are not `gaps`, and the fold of each."""
        parts = []
        for members, products in zip(self._members, self._products, strict=True):
            lacking = gaps[members]
            if len(members) - lacking.sum() <= 2 * len(products):
                parts.append(self._rows[members[~lacking]])
                continue
            left_out = self._rows[members[lacking]]
            factor, pivots, rank, _ = lapack.dpstrf(products - left_out.T @ left_out)
            parts.append(np.triu(factor[:rank])[:, np.argsort(pivots)])
        return np.concatenate(parts), np.repeat(np.arange(len(parts)), [len(p) for p in parts])


def path(
    x: np.ndarray, target: int, usable: np.ndarray, train: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The weights and every row's residual: for the constant alone, then after each component.

    It fits the rows where `train` is 1, on the `usable` columns.
    """
    residual, weights = x[:, target], np.zeros(x.shape[1])
    direction = np.eye(1, x.shape[1])[0]
    directions, scores = np.empty((0, x.shape[1])), np.empty((0, len(x)))
    negligible = 1e-20 * (residual @ residual)
    for _ in range(usable.sum()):
        score = x @ direction
        overlap = scores @ (score * train)
        score, direction = score - overlap @ scores, direction - overlap @ directions
        if (size := score @ (score * train)) <= negligible:
            return
        score, direction = score / np.sqrt(size), direction / np.sqrt(size)
        scores, directions = np.vstack((scores, score)), np.vstack((directions, direction))
        slope = score @ (residual * train)
        residual, weights = residual - slope * score, weights + slope * direction
        yield weights, residual
        direction = (residual * train) @ x * usable


def cross_validate(x: np.ndarray, target: int, usable: np.ndarray, fold: np.ndarray) -> int:
    """The number of components with the least squared error on held-out rows."""
    held = [fold == f for f in np.unique(fold)]
    errors: list[float] = []
    for fits in zip(*(path(x, target, usable, 1.0 - out) for out in held), strict=False):
        errors.append(sum(r @ (r * out) for (_, r), out in zip(fits, held, strict=True)))
        if len(errors) - np.argmin(errors) > _PATIENCE:
            break
    return int(np.argmin(errors)) if errors else 0
