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
_STEPS = 10


def coefficients(rows: Rows, trend: np.ndarray) -> np.ndarray:
    """Each c_k, over the rows that have a wave before them. Taking out a smooth `trend`, whose
    columns are orthonormal, ties a single series' rows together in the same way."""
    linked = rows.previous >= 0
    shares = linked / np.maximum(np.bincount(rows.groups, linked), 1)[rows.groups]
    found = []
    for at in map(rows.earlier, range(1, min(_FURTHEST, rows.counts.max()) + 1)):
        tied = shares + (np.vecdot(trend, trend[at]) if len(rows.counts) == 1 else 0)
        found.append(tied @ (linked & (at >= 0) & linked[at]))
    return np.array(found)


def corrected(joint: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """From covariances of the present and then the lags, or a stack of them, to those that the lags
    and the corrected regression imply. `shares` is c over the degrees of freedom.

    The equation may have no root where a series wanders freely. So A is held to a spectral radius
    of 1 in it, and Omega to what a random walk would add.
    """
    q = joint.shape[-1] // 2
    lags, eye = joint[..., q:, q:], np.eye(q)
    inverse = np.linalg.inv(lags)
    slopes = biased = joint[..., :q, q:] @ inverse
    noise = left = joint[..., :q, :q] - biased @ joint[..., q:, :q]
    precision = np.linalg.inv(left)
    for _ in range(_STEPS):
        stable, series = slopes.mT / np.maximum(_radius(slopes), 1), shares[-1] * eye
        for share in shares[-2::-1]:
            series = series @ stable + share * eye
        bias = (moments := noise @ series) @ inverse
        added = bias @ moments.mT
        held = np.minimum(1, 2 * shares[0] / np.maximum(_radius(added @ precision), 1e-12))
        slopes, noise = biased + bias * np.sqrt(held), left + added * held
    cross = slopes @ lags
    now = cross @ slopes.mT + noise
    return np.block([[(now + now.mT) / 2, cross], [cross.mT, lags]])


def _radius(matrices: np.ndarray) -> np.ndarray:
    """Near the largest eigenvalue in size, by the trace of the 16th power."""
    for _ in range(3):
        matrices = matrices @ matrices
    return np.asarray(
        np.abs((matrices * matrices.mT).sum(axis=(-2, -1), keepdims=True)) ** (1 / 16)
    )
