"""Between the correlations of levels and those of the continua behind them.

If a level has the coefficients h in the Hermite polynomials of its continuum, two levels correlate
sum_k h_k h'_k rho^k (Mehler, 1866). A column that is taken as it is has h = (1, 0, ...).
"""

import numpy as np
from scipy.special import ndtri

TERMS = 20  # with fewer, the remainder at correlations near 0.9 passes for a level that acts


def coefficients(values: np.ndarray) -> np.ndarray:
    """The correlations of a column's level with the Hermite polynomials of its continuum."""
    counts = np.unique(values[~np.isnan(values)], return_counts=True)[1]
    shares, levels = counts / counts.sum(), np.arange(len(counts))
    cuts = ndtri(shares.cumsum()[:-1])
    density = np.exp(-(cuts**2) / 2) / np.sqrt(2 * np.pi)
    sums = density @ np.polynomial.hermite_e.hermevander(cuts, TERMS - 1)
    variance = shares @ levels**2 - (shares @ levels) ** 2
    return sums / np.sqrt(np.arange(1.0, TERMS + 1).cumprod() * variance)


def of_levels(rho: np.ndarray, hermite: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The levels' correlations off the diagonal, and their slopes in `rho`."""
    value, slope = np.zeros((2, *rho.shape))
    for products in (hermite.T[:, :, None] * hermite.T[:, None])[::-1]:
        value += products
        value, slope = value * rho, slope * rho + value
    return value, slope


def of_continua(levels: np.ndarray, hermite: np.ndarray) -> np.ndarray:
    """By Newton's method. Levels that no continua could give come out beyond 1."""
    first = np.outer(hermite[:, 0], hermite[:, 0])
    rho = (levels / first).clip(-0.99, 0.99)
    for _ in range(4):
        value, slope = of_levels(rho, hermite)
        rho = (rho - (value - levels) / np.maximum(slope, 0.2 * first)).clip(-1.1, 1.1)
    np.fill_diagonal(rho, 1)
    return rho
