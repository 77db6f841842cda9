"""The linear Gaussian copula model that the causal simulators share.

Z = Z W + noise, with each Z_j scaled to unit variance; a column is F_j^-1(Phi(Z_j)).
"""

import numpy as np


def random_weights(
    p: int, degree: float, rng: np.random.Generator, low: float = 0.1, high: float = 1.0
) -> np.ndarray:
    """A DAG in causal order, with `degree` neighbours on average and weights from U(low, high)."""
    edges = np.triu(rng.random((p, p)) < degree / (p - 1), 1)
    return edges * rng.uniform(low, high, (p, p))


def solved(noise: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Z, for each row of `noise`."""
    return np.asarray(noise @ np.linalg.inv(np.eye(len(weights)) - weights))


def standardised(values: np.ndarray) -> np.ndarray:
    return np.asarray((values - values.mean(axis=0)) / values.std(axis=0))


def draw_latent(
    weights: np.ndarray, variances: np.ndarray, n: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """n rows of Z, and its correlation matrix. In `weights`, the row causes the column."""
    mixing = np.sqrt(variances)[:, None] * np.linalg.inv(np.eye(len(weights)) - weights)
    mixing /= np.linalg.norm(mixing, axis=0)
    return rng.standard_normal((n, len(weights))) @ mixing, mixing.T @ mixing


def observe(latent: np.ndarray, discrete: float, rng: np.random.Generator) -> np.ndarray:
    """Cut a share `discrete` of the columns into 2 or 5 equally likely levels, and give the
    others chi-squared margins with 2 to 10 degrees of freedom."""
    from scipy.special import gammaincinv, ndtr

    p = latent.shape[1]
    values, freedom = ndtr(latent), rng.integers(2, 11, (p,))
    cut, smooth = np.split(rng.permutation(p), [round(p * discrete)])
    for j in cut:
        values[:, j] = np.floor(values[:, j] * rng.choice([2, 5]))
    values[:, smooth] = 2 * gammaincinv(freedom[smooth] / 2, values[:, smooth])
    return values


def numbered(p: int) -> list[str]:
    return [f"x{j + 1}" for j in range(p)]
