"""A matrix of correlations that the user gives, and its sample sizes, checked."""

from typing import Any

import numpy as np
import pandas as pd

from halfseen._base.errors import HalfseenError


def aligned(matrix: Any, columns: pd.Index) -> Any:
    """A labelled matrix with its rows and columns in the order of `columns`."""
    if not isinstance(matrix, pd.DataFrame) or not columns.is_unique:
        return matrix
    rows = matrix.loc[columns] if set(matrix.index) == set(columns) else matrix
    return rows[columns] if set(rows.columns) == set(columns) else rows


def _numbers(given: Any, what: str) -> np.ndarray:
    try:
        numbers = np.array(given, dtype=float, order="C")
    except (TypeError, ValueError) as error:
        raise HalfseenError(f"{what} must hold numbers only: {error}.") from None
    if not np.isfinite(numbers).all():
        raise HalfseenError(f"{what} holds a missing or infinite value. Give a number for each.")
    return numbers


def correlations(matrix: Any) -> np.ndarray:
    values = _numbers(matrix, "The matrix")
    if values.ndim != 2 or values.shape[0] != values.shape[1] or len(values) < 2:
        raise HalfseenError(f"The matrix must be square and 2 x 2 or more, not {values.shape}.")
    if (values.diagonal() <= 0).any():
        raise HalfseenError("The matrix has a diagonal entry that is not positive. Drop its row.")
    scale = 1 / np.sqrt(values.diagonal())
    values *= scale
    values *= scale[:, None]
    if np.abs(values - values.T).max() > 1e-6 or np.abs(values).max() > 1 + 1e-6:
        raise HalfseenError(
            "The matrix is not symmetric or implies a correlation beyond 1. Give a correlation "
            "or covariance matrix, or pass the rows to `correlate`."
        )
    return values


def sizes(n: Any, p: int) -> np.ndarray:
    given = _numbers(n, "n")
    if given.shape not in ((), (p, p)) or given.min() < 0 or (given != given.T).any():
        raise HalfseenError(f"n must be a sample size, or a symmetric {p} x {p} matrix of them.")
    if given.max() <= 3:
        raise HalfseenError("n must be above 3: no test can be made with fewer rows.")
    return np.full((p, p), given)
