"""How far values may be from what they were before they were written down."""

import numpy as np

_FLOAT = 1e-6  # the error of single precision, relative to a column's size
_SCALES = 10.0 ** np.arange(7)[:, None]
_COUNTED = 20  # whole numbers within this range are counts or levels, and so exact
MISFITS = 0.05
"""The share of rows that may contradict a formula, as typing errors do."""


def half_step(values: np.ndarray) -> np.ndarray:
    """For each value, half a unit of its last digit; 0 if the column is not rounded.

    A column may have a fixed number of decimals, or of significant digits.
    """
    some = np.unique(values[:200])
    some = some[some != 0]
    if not len(some):
        return np.zeros(len(values))
    fixed, digits = _last_decimal(some, 0.9), _last_decimal(some / _decade(some), 1)
    half = np.maximum(fixed, digits * _decade(values)) / 2
    return np.where(half > floating(values), half, 0)


def widest_steps(data: np.ndarray) -> np.ndarray:
    """For each row, a quick bound on the unit of its last digit: its least difference."""
    steps = np.diff(np.sort(data[:, :200]))
    return np.asarray(steps.min(axis=1, where=steps > 0, initial=np.ptp(data)))


def floating(values: np.ndarray) -> float:
    """The error that arithmetic and storage may have left."""
    return float(_FLOAT * min(np.abs(values[:200]).max(), 100 * np.ptp(values)))


def error(values: np.ndarray) -> np.ndarray:
    """The most by which each value may be off."""
    counted = np.ptp(values) <= _COUNTED and not (values[:200] % 1).any()
    return floating(values) + (np.zeros(len(values)) if counted else half_step(values))


def explains(residuals: np.ndarray, errors: np.ndarray, target: np.ndarray) -> bool:
    """Whether residuals are what rounding leaves, in all but a few rows.

    `errors` has a row for each member of the relation, in the units of the residuals. Rows at
    the target's usual value, such as 0, would fit any formula, and so do not count in its favour.
    """
    fits = agreeing(residuals, errors)
    telling = np.count_nonzero(target != np.median(target))
    if np.count_nonzero(~fits) > MISFITS * telling or not fits.any():
        return False
    variances = (errors[:, fits] ** 2).sum(axis=0) / 3  # of uniform errors
    return bool(np.mean(residuals[fits] ** 2 / variances) < 1.4 + 3 / np.sqrt(len(variances)))


def agreeing(residuals: np.ndarray, errors: np.ndarray) -> np.ndarray:
    """The rows whose residual rounding can have caused, with a margin for fitted weights."""
    return np.asarray(np.abs(residuals) <= 1.5 * errors.sum(axis=0))


def _decade(values: np.ndarray) -> np.ndarray:
    return np.asarray(10 ** np.floor(np.log10(np.abs(values) + 1e-300)))


def _last_decimal(values: np.ndarray, share: float) -> float:
    """The largest of 1, 0.1, ... of which that share of the values are multiples, or else 0."""
    rounded = np.rint(values * _SCALES) / _SCALES
    same = np.abs(rounded - values) <= 4e-15 * np.abs(values)
    enough = (same | (rounded.astype(np.float32) == values)).mean(axis=1) >= share
    return float(1 / _SCALES[enough.argmax(), 0]) if enough.any() else 0.0
