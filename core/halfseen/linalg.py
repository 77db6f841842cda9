"""Making an estimated correlation matrix usable."""

import numpy as np
from scipy.linalg import lapack

_FLOOR = 1e-4  # the smallest eigenvalue that a repair leaves
_PREDICTORS = 100  # of an unknown entry, at most


def _steps(q: int) -> range:
    """Each step costs q^3, so a large matrix gets fewer: 30 up to 400 columns, 1 from 1,001."""
    return range(min(max(2 * 10**9 // q**3, 1), 30))


def to_correlation(covariance: np.ndarray) -> np.ndarray:
    """Scale a covariance matrix, or a stack of them, to a unit diagonal."""
    scale = 1 / np.sqrt(np.diagonal(covariance, axis1=-2, axis2=-1))
    scaled: np.ndarray = covariance * (scale[..., :, None] * scale[..., None, :])
    np.einsum("...ii->...i", scaled)[...] = 1
    return scaled


def repair(matrix: np.ndarray) -> tuple[np.ndarray, dict[str, float] | None]:
    """Return a positive definite correlation matrix near `matrix`, and a report if it had to move.

    NaN entries get the values at which their pairs have no partial correlation. An indefinite or
    singular matrix goes toward the nearest one in the Frobenius norm (Higham, 2002).
    """
    unknown = np.isnan(matrix)
    np.fill_diagonal(unknown, False)
    gaps = bool(unknown.any())
    given = np.where(unknown, 0.0, matrix) if gaps else matrix
    given = np.ascontiguousarray(given + given.T) / 2
    np.fill_diagonal(given, 1)
    if gaps:
        given = _complete(given, unknown)
    factor, failed = lapack.dpotrf(given.T, clean=False)
    if not failed and factor.diagonal().min() > 1e-5:
        return given, None
    fixed = _nearest(given)
    return fixed, {
        "smallest_eigenvalue": float(np.linalg.eigvalsh(given)[0]),
        "largest_change": float(np.abs(fixed - given)[~unknown].max()),
    }


def _clip(matrix: np.ndarray) -> np.ndarray:
    values, vectors = np.linalg.eigh(matrix)
    half = vectors * np.sqrt(np.maximum(values, _FLOOR))
    return half @ half.T


def _nearest(matrix: np.ndarray) -> np.ndarray:
    """Alternate between a floor on the eigenvalues and a unit diagonal, with Dykstra's term."""
    current, correction = matrix, np.zeros_like(matrix)
    for _ in _steps(len(matrix)):
        clipped = _clip(current - correction)
        correction += clipped - current
        if np.abs(clipped.diagonal() - 1).max() < 1e-4:
            break
        current = clipped.copy()
        np.fill_diagonal(current, 1)
    return to_correlation(clipped)


def _complete(matrix: np.ndarray, unknown: np.ndarray) -> np.ndarray:
    """The completion of largest determinant: predict a row's unknown entries from its known."""
    filled = matrix.copy()
    for _ in _steps(len(matrix)):
        before = filled.copy()
        for j in np.flatnonzero(unknown.any(axis=1)):
            gaps, known = np.flatnonzero(unknown[j]), np.flatnonzero(~unknown[j])
            known = known[known != j]
            known = known[np.argsort(-np.abs(filled[j, known]), kind="stable")[:_PREDICTORS]]
            block = filled[np.ix_(known, known)]
            if len(known) and lapack.dpotrf(block)[1]:
                block = _clip(block)
            weights = np.linalg.solve(block, filled[known, j])
            predicted = filled[np.ix_(gaps, known)] @ weights
            filled[j, gaps] = filled[gaps, j] = np.clip(predicted, -1, 1)
        if np.abs(filled - before).max() < 1e-6:
            break
    return filled


def square(matrices: np.ndarray, keep: np.ndarray) -> np.ndarray:
    """The rows and columns `keep` of the last two axes, as a new C array."""
    return matrices.take(keep, axis=-2).take(keep, axis=-1)
