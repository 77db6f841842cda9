"""Whether one column is a linear function of some others, exactly or nearly."""

from dataclasses import dataclass

import numpy as np

_NEAR = 0.005  # the share of variance that a nearly exact relation leaves
_FLOAT = 1e-6  # the error of single precision, relative to a column's size
_SPARE_ROWS = 7


@dataclass(frozen=True)
class Relation:
    """Row 0 of the data is about `weights` times the rows in `members`, plus a constant.

    `sizes` are the weights times the standard deviations, with the target's own in front.
    """

    members: np.ndarray
    weights: np.ndarray
    sizes: np.ndarray
    exact: bool


def relate(data: np.ndarray) -> Relation | None:
    """Regress the first row of `data` on the others, which it then cuts to those that matter.

    Only cases with no gap are used. A row that the rows before it determine is passed over, so the
    relation is unique.
    """
    data = data[:, ~np.isnan(data).any(axis=0)]
    if data.shape[1] < len(data) + _SPARE_ROWS or len(data) < 2 or not np.ptp(data[0]):
        return None
    centred = data - data.mean(axis=1, keepdims=True)
    spread = np.where(np.ptp(data, axis=1) > 0, centred.std(axis=1), np.inf)
    z = centred / spread[:, None]
    gram = z @ z.T / z.shape[1] + 1e-12 * np.eye(len(z))
    if not np.isfinite(gram).all():
        return None
    members = 1 + np.flatnonzero(np.linalg.cholesky(gram[1:, 1:]).diagonal() ** 2 > 1e-8)
    if not len(members):
        return None
    inverse = np.linalg.inv(gram[np.ix_(members, members)])
    weights = inverse @ gram[members, 0]
    residuals = z[0] - weights @ z[members]
    left = residuals @ residuals / (z.shape[1] - len(members) - 1)
    matters = weights**2 / inverse.diagonal() > max(20 * left / z.shape[1], 1e-10)
    if left > _NEAR or not matters.any():
        return None
    members, weights = members[matters], weights[matters]
    raw = weights * spread[0] / spread[members]
    slack = _rounding(data[0]) + np.abs(raw) @ [_rounding(data[j]) for j in members]
    exact = matters.all() and np.abs(residuals).max() * spread[0] <= 1.5 * slack
    return Relation(members, raw, np.abs(np.r_[1, weights]), bool(exact))


def _rounding(values: np.ndarray) -> float:
    """How far a value may be from what it was before it was written down."""
    some = values[:200]
    floating = _FLOAT * min(np.abs(some).max(), 100 * np.ptp(values))
    for decimals in range(7):
        if (np.round(some, decimals) == some).all():
            counted = decimals == 0 and np.ptp(values) <= 20
            return float(floating if counted else floating + 10.0**-decimals / 2)
    return float(floating)
