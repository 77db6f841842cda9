"""Centring a short series biases its regression on its own past (Nickell, 1981). This undoes that.

With e_t = A e_t-1 + noise of covariance Omega, a group's mean of the lags holds later noise, so

    E[sum of noise x centred lag']  =  -Omega sum_k c_k A'^k,

where c_k adds up, over the groups, their pairs of rows k + 1 waves apart, each over the group's
rows. Solving that for A needs no assumption about the levels, or about where a series starts
(Breitung, Kripfganz and Hayakawa, 2022).
"""

import numpy as np

from halfseen.plugin import Rows

_FURTHEST = 12  # waves; a series in which later terms matter is long enough to have little bias
_STEPS = 12


def coefficients(rows: Rows) -> np.ndarray:
    """Each c_k, over the rows that have a wave before them."""
    linked = rows.previous >= 0
    shares = linked / np.maximum(np.bincount(rows.groups, linked), 1)[rows.groups]
    earlier = (rows.earlier(k) for k in range(1, _FURTHEST + 1))
    return np.trim_zeros(np.array([shares @ ((at >= 0) & linked[at]) for at in earlier]), "b")


def regression(joint: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """From covariances of the present and then the lags: the slopes, the residual covariance, and
    the inverse of the lags' own."""
    q = joint.shape[-1] // 2
    inverse = np.linalg.inv(joint[..., q:, q:])
    slopes = joint[..., :q, q:] @ inverse
    return slopes, joint[..., :q, :q] - slopes @ joint[..., q:, :q], inverse


def step(
    plain: tuple[np.ndarray, ...], lags: np.ndarray, slopes: np.ndarray, noise: np.ndarray,
    shares: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:  # fmt: skip
    """Better slopes and noise, from the `plain` regression; `shares` is c over the freedom.

    The equation may have no root where a series wanders freely. So the bias is never taken to be
    more than that of a random walk.
    """
    biased, left, inverse = plain
    powers = slopes @ slopes
    powers = powers @ powers
    radius = np.abs((powers * powers.mT).sum(axis=(-2, -1), keepdims=True)) ** 0.125
    stable, eye = slopes.mT / np.maximum(radius, 1), np.eye(slopes.shape[-1])
    series = shares[-1] * eye
    for share in shares[-2::-1]:
        series = series @ stable + share * eye
    bias = noise @ series @ inverse
    added = bias @ lags @ bias.mT
    size = (added * np.linalg.inv(left)).sum(axis=(-2, -1), keepdims=True) / len(eye)
    held = np.minimum(1, _most(shares) / np.maximum(size, 1e-12))
    return biased + bias * np.sqrt(held), left + added * held


def _most(shares: np.ndarray) -> float:
    """Twice the share that a random walk's bias adds to the residual variance, or more."""
    return float(2 * min(shares[0] * 2, 1))


def corrected(joint: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """The covariances, or a stack of them, that the lags and the corrected regression imply."""
    q, plain = joint.shape[-1] // 2, regression(joint)
    lags, (slopes, noise, _) = joint[..., q:, q:], plain
    for _ in range(_STEPS):
        slopes, noise = step(plain, lags, slopes, noise, shares)
    cross = slopes @ lags
    now = cross @ slopes.mT + noise
    return np.block([[(now + now.mT) / 2, cross], [cross.mT, lags]])
