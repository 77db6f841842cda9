"""One common factor behind some items: x = lambda F + noise, fitted by least squares (minres)."""

import numpy as np

_STEPS, _CLOSE = 500, 1e-7
_HIGHEST, _LEAST_NOISE = 0.995, 0.1


def loadings(matrices: np.ndarray, like: np.ndarray | None = None) -> np.ndarray:
    """Of a correlation matrix, or of each in a stack. They are signed `like` some others, or else
    so that most are positive. Two items cannot show which is the better, so they load alike."""
    if matrices.shape[-1] == 1:
        return np.ones(matrices.shape[:-1])
    others = matrices - np.eye(matrices.shape[-1])
    values, vectors = np.linalg.eigh(others)
    found = vectors[..., -1] * np.sqrt(np.maximum(values[..., -1:], 1e-9))
    for _ in range(_STEPS):
        rest = np.vecdot(found, found)[..., None] - found**2 + 1e-12
        step = (others @ found[..., None])[..., 0] / rest - found
        last, found = found, (found + step / 2).clip(-_HIGHEST, _HIGHEST)
        if np.abs(found - last).max() < (_CLOSE if found.ndim == 1 else _CLOSE**0.5):
            break
    lean = np.sign(found).sum(axis=-1) + np.tanh(found.sum(axis=-1) + 1e-6 * found[..., 0]) / 2
    return np.asarray(
        found * np.where((lean if like is None else found @ like) < 0, -1, 1)[..., None]
    )


def weights(found: np.ndarray) -> np.ndarray:
    """Those that make the items' sum F plus the least noise (Bartlett, 1937)."""
    raw = found / np.maximum(1 - found**2, _LEAST_NOISE)
    return np.asarray(raw / np.vecdot(raw, found)[..., None])


def omega(matrix: np.ndarray, found: np.ndarray) -> float:
    """The share of the variance of the items' sum that is not their own noise (McDonald, 1999)."""
    signs = np.where(found < 0, -1, 1)
    return float(1 - (1 - found**2).sum() / (signs @ matrix @ signs))


def alpha(matrix: np.ndarray, found: np.ndarray) -> float:
    """Cronbach's, which on latent correlations is the ordinal one (Zumbo and others, 2007)."""
    signs, m = np.where(found < 0, -1, 1), len(found)
    return float(m / (m - 1) * (1 - m / (signs @ matrix @ signs)))
