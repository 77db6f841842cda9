"""Whether one column is a weighted sum of some others, or a product of their powers.

A product is a sum of logarithms. Rows that contradict the rest are set aside, and the fit repeated.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from halfseen._reading.screening import rounding

_NEAR = 0.005  # the share of variance that a nearly exact relation leaves
_COARSE = 0.03  # and the share that coarse rounding may leave
_SPARE_ROWS = 7
_REFITS = 6
FAR = 4
"""In standard deviations: a value that may be a typing error, and would then dominate a fit."""


@dataclass(frozen=True)
class Relation:
    """Row 0 of the data is about `weights` times the rows in `members`, plus a constant.

    If `product`, that holds for their logarithms. `sizes` are the weights times the standard
    deviations, with the target's own in front. A `near` relation leaves next to no variance, a
    `rounded` one only what rounding explains in all but a few cases, and an `exact` one is both,
    in every case. `residuals` are those of the cases that could be used.
    """

    members: np.ndarray
    weights: np.ndarray
    sizes: np.ndarray
    residuals: np.ndarray
    product: bool
    near: bool
    rounded: bool
    exact: bool


class _Fit(NamedTuple):
    members: np.ndarray
    weights: np.ndarray
    sizes: np.ndarray
    residuals: np.ndarray
    left: float


def relate(data: np.ndarray, product: bool = False) -> Relation | None:
    """Regress the first row of `data` on the others, which it then cuts to those that matter.

    Only cases with no gap are used, and for a product only positive ones. A row that the rows
    before it determine is passed over, so the relation is unique.
    """
    data = usable(data, product)
    scaled = np.log(data) if product else data
    fit = _fit(scaled, slice(None))
    if fit is None:
        return None
    whole = _judged(fit, data, product)
    if whole is not None and whole.exact:
        return whole
    trimmed = _trimmed(scaled, fit)
    most = None if trimmed is None else _judged(trimmed, data, product)
    return most if most is not None and most.rounded else whole


def usable(data: np.ndarray, product: bool) -> np.ndarray:
    return data[:, (data > 0 if product else ~np.isnan(data)).all(axis=0)]


def _fit(data: np.ndarray, cases: np.ndarray | slice) -> _Fit | None:
    """Least squares on some cases, with the residuals of all."""
    used = data[:, cases]
    n = used.shape[1]
    if n < len(data) + _SPARE_ROWS or len(data) < 2:
        return None
    mean = used.mean(axis=1, keepdims=True)
    centred = used - mean
    gram = centred @ centred.T / n
    varies = gram.diagonal() > (1e-14 * mean[:, 0]) ** 2
    if not (varies[0] and np.isfinite(gram).all()):
        return None
    spread = np.where(varies, np.sqrt(gram.diagonal()), np.inf)
    gram = gram / spread / spread[:, None] + 1e-12 * np.eye(len(gram))
    factor, failed = lapack.dpotrf(gram[1:, 1:])
    members = 1 + np.flatnonzero(factor.diagonal() ** 2 > 1e-8)
    if failed or not len(members):
        return None
    inverse = np.linalg.inv(gram[members][:, members])
    sizes = inverse @ gram[members, 0]
    weights = sizes * spread[0] / spread[members]
    residuals = data[0] - mean[0] - weights @ (data[members] - mean[members])
    left = residuals[cases] @ residuals[cases] / spread[0] ** 2 / (n - len(members) - 1)
    matters = sizes**2 / inverse.diagonal() > max(20 * left / n, 1e-10)
    return _Fit(members[matters], weights[matters], sizes[matters], residuals, left)


def _trimmed(data: np.ndarray, fit: _Fit) -> _Fit | None:
    """The fit without its outlying cases, if it has any and they are what spoils it."""
    centred = data - data.mean(axis=1, keepdims=True)
    far = centred**2 > FAR**2 * np.mean(centred**2, axis=1, keepdims=True)
    for j in np.flatnonzero(far.any(axis=1)):
        far[j] &= np.ptp(data[j, ~far[j]]) > 0  # a rare event is no typing error
    cases = ~far.any(axis=0) & _ordinary(fit.residuals)
    if cases.all():
        return None
    for _ in range(_REFITS):
        better = _fit(data, cases)
        if better is None or better.left > max(_COARSE, 0.7 * fit.left):
            return None
        settled = better.left > 0.8 * fit.left
        fit, before, cases = better, cases, _ordinary(better.residuals)
        if settled or (cases == before).all():
            break
    return fit


def _ordinary(residuals: np.ndarray) -> np.ndarray:
    sizes, k = np.abs(residuals), int((1 - 2 * rounding.MISFITS) * len(residuals))
    return np.asarray(sizes <= 3 * np.partition(sizes, k)[k] + 1e-9 * sizes.max())


def _judged(fit: _Fit, data: np.ndarray, product: bool) -> Relation | None:
    if fit.left > _COARSE or not len(fit.members):
        return None
    used = data[np.r_[0, fit.members]]
    units = np.abs(np.r_[1, fit.weights])[:, None] / (used if product else 1)
    near = bool(fit.left <= _NEAR)
    if not near and np.mean(np.abs(fit.residuals) > rounding.widest_steps(used) @ units) > 0.3:
        return None
    errors = units * [rounding.error(row) for row in used]
    exact = near and bool(rounding.agreeing(fit.residuals, errors).all())
    rounded = exact or rounding.explains(fit.residuals, errors, data[0])
    if not (near or rounded):
        return None
    if rounded and len(used) == len(data):
        fit = _weighted(fit, np.log(used) if product else used, errors)
    sizes = np.abs(np.r_[1, fit.sizes])
    return Relation(fit.members, fit.weights, sizes, fit.residuals, product, near, rounded, exact)


def _weighted(fit: _Fit, data: np.ndarray, errors: np.ndarray) -> _Fit:
    """The fit on the cases that agree with it, each weighed by the precision of its digits."""
    precision, spread = 1 / errors.sum(axis=0), data[1:].std(axis=1)
    cases = rounding.agreeing(fit.residuals, errors)
    for _ in range(3):  # a small typing error may pass for rounding
        trust = cases * precision
        data = data - np.average(data, axis=1, weights=trust**2, keepdims=True)
        weights = np.linalg.lstsq((data[1:] * trust).T / spread, data[0] * trust)[0] / spread
        fit = fit._replace(weights=weights, residuals=data[0] - weights @ data[1:])
        cases = _ordinary(fit.residuals * precision)
    return fit
