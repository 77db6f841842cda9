"""Disparities: the transformation of the dissimilarities that is nearest to given distances.

Each transformation is a cone of non-negative, non-decreasing functions. Projecting on it and
then fixing the weighted sum of squares is the best choice under that constraint, so the step
cannot raise the stress.
"""

from collections.abc import Callable

import numpy as np

Projection = Callable[[np.ndarray], np.ndarray]
Cone = Callable[[np.ndarray, np.ndarray], Projection]


def ordinal(values: np.ndarray, weights: np.ndarray, ties: str) -> Projection:
    """Monotone regression. Tied values may part (primary), or stay tied (secondary)."""
    from scipy.optimize import isotonic_regression

    block = np.unique(values, return_inverse=True)[1]
    totals, order = np.bincount(block, weights), block.argsort(kind="stable")
    tied = np.flatnonzero(np.bincount(block)[block[order]] > 1)

    def secondary(distances: np.ndarray) -> np.ndarray:
        means = np.bincount(block, weights * distances) / totals
        return isotonic_regression(means, weights=totals).x[block]

    def primary(distances: np.ndarray) -> np.ndarray:
        loose = order[tied]
        order[tied] = loose[np.lexsort((distances[loose], block[loose]))]
        fitted = np.empty(len(order))
        fitted[order] = isotonic_regression(distances[order], weights=weights[order]).x
        return fitted

    return primary if ties == "primary" else secondary


def spline(values: np.ndarray, weights: np.ndarray, degree: int, knots: int) -> Projection:
    """A non-negative sum of a constant and I-splines (Ramsay, 1988), with knots at quantiles of
    the distinct values. Degree 1 without knots is the interval transformation."""
    from scipy.interpolate import BSpline
    from scipy.optimize import nnls

    distinct = np.unique(values)
    if len(distinct) == 1:
        return np.ones_like
    breaks = np.unique(np.quantile(distinct, np.linspace(0, 1, knots + 2), method="weibull"))
    bumps = BSpline.design_matrix(values, np.pad(breaks, degree, mode="edge"), degree).toarray()
    basis = np.ascontiguousarray(bumps[:, ::-1].cumsum(axis=1).T)
    roots = np.sqrt(weights)
    q, r = np.linalg.qr((basis * roots).T)
    reduce = np.ascontiguousarray(q.T * roots)
    return lambda distances: nnls(r, reduce @ distances, maxiter=100 * len(basis))[0] @ basis


class Disparities:
    """Transforms each source alone if `conditional`, and otherwise all of them as one.

    The weighted sum of squares is the number of pairs, for each source or on average.
    """

    def __init__(
        self, values: np.ndarray, weights: np.ndarray, conditional: bool, cone: Cone | None
    ) -> None:
        self._shape = (len(values) if conditional else 1, -1)
        self._weights = weights.reshape(self._shape)
        groups = values.reshape(self._shape)
        scaled = groups / groups.max(axis=1, keepdims=True)
        self.first = self._normalised(scaled).reshape(values.shape)
        self.fixed = cone is None
        self._groups = []
        if cone is not None:
            for group, w in zip(groups, self._weights, strict=True):
                seen = slice(None) if w.all() else np.flatnonzero(w)
                self._groups.append((seen, cone(group[seen], w[seen])))

    def nearest(self, distances: np.ndarray) -> np.ndarray:
        groups, fitted = distances.reshape(self._shape), np.zeros(self._weights.shape)
        for g, (seen, project) in enumerate(self._groups):
            fitted[g, seen] = project(groups[g, seen])
        return self._normalised(fitted).reshape(distances.shape)

    def _normalised(self, groups: np.ndarray) -> np.ndarray:
        squares = np.vecdot(groups * self._weights, groups)
        return groups * np.sqrt(groups.shape[1] / squares)[:, None]
