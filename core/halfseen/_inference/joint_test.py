"""The pooled Wald test that k coefficients are all 0 (Li, Raghunathan and Rubin, 1991).

    F = q' inv(W) q / (k (1 + r))      r = (1 + 1/m) trace(B inv(W)) / k

q is the mean estimate, W the mean covariance within the m imputations and B that between them. The
degrees of freedom are Reiter's (2007), which allow for a small sample.
"""

import numpy as np
from scipy.special import chdtrc, fdtrc


def joint_test(
    estimates: np.ndarray, within: np.ndarray, df: float
) -> tuple[float, int, float, float]:
    """The statistic, its two degrees of freedom and its p-value."""
    (m, k), scale = estimates.shape, np.sqrt(within.diagonal())
    estimates, inverse = estimates / scale, np.linalg.pinv(within / np.outer(scale, scale))
    mean, between = estimates.mean(axis=0), np.atleast_2d(np.cov(estimates, rowvar=False))
    r = max((1 + 1 / m) * np.trace(between @ inverse) / k, 1e-12)
    statistic, freedom = float(mean @ inverse @ mean / (k * (1 + r))), _freedom(k, m, r, df)
    p_value = fdtrc(k, freedom, statistic) if freedom < 1e9 else chdtrc(k, k * statistic)
    return statistic, k, freedom, float(p_value)


def _freedom(k: int, m: int, r: float, df: float) -> float:
    t, left = k * (m - 1), df * (1 - 2 / (df + 3))
    if t <= 4:
        return min(t * (1 + 1 / k) * (1 + 1 / r) ** 2 / 2, left)
    a = r * t / (t - 2)
    near, far = left - 2 * (1 + a), left - 4 * (1 + a)
    if np.isinf(df) or far <= 0:
        return min(4 + (t - 4) * (1 + 1 / a) ** 2, left)
    spread = near / far * (1 / (1 + a) ** 2 + 8 / (1 + a) / far + 16 / far**2)
    spread += (4 / (1 + a) + 4 / near + 8 / far) / far
    return 4 + 1 / (1 / far + a**2 * spread / (t - 4))
