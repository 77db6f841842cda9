"""Rubin's rules (1987), with the degrees of freedom of Barnard and Rubin (1999).

    T = W + (1 + 1/m) B      s = (1 + 1/m) B / T
    1/df = s^2 / (m - 1) + (v + 3) / ((v + 1) v (1 - s))

W is the mean variance within the m imputations, B the variance between their estimates, and v
the degrees of freedom of complete data. As a sum of reciprocals, df holds when B is 0.
"""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from halfseen._base.errors import HalfseenError


def pool(
    estimates: ArrayLike, variances: ArrayLike, *, df: float = np.inf, level: float = 0.95
) -> pd.DataFrame:
    """Combine the results of one analysis of each of m imputed tables, by Rubin's rules.

    Parameters
    ----------
    estimates : array-like
        An entry for each table: a number, or an array or Series with one for each quantity.
    variances : array-like
        Their squared standard errors, in the same shape.
    df : float, default infinity
        The residual degrees of freedom that the analysis would have without gaps, such as n - 1 for
        a mean.
    level : float, default 0.95
        The coverage of the interval.

    Returns
    -------
    DataFrame
        A row for each quantity: `estimate`, `se`, `lower`, `upper`, `p_value` (two-sided, against
        0), `df`, `within`, `between` and `missing_information`.

    Examples
    --------
    >>> import halfseen as hs
    >>> pooled = hs.pool([1.0, 1.2, 1.4], [0.04, 0.04, 0.04])
    >>> pooled[["estimate", "se"]].round(2)
       estimate    se
    0       1.2  0.31
    """
    from scipy.special import stdtr, stdtrit

    names, values, spreads = _checked(estimates, variances)
    if not df > 0 or not 0 < level < 1:
        raise HalfseenError(f"`df` must be above 0 and `level` between 0 and 1: got {df}, {level}.")
    m, mean, within = len(values), values.mean(axis=0), spreads.mean(axis=0)
    between = (values - values[0]).var(axis=0, ddof=1)
    added = (1 + 1 / m) * between
    se = np.sqrt(within + added)
    with np.errstate(divide="ignore", invalid="ignore"):
        share = np.where(added > 0, added / (within + added), 0.0)
        finite = (df + 3) / ((df + 1) * df * (1 - share)) if np.isfinite(df) else 0.0
        freedom = 1 / (share**2 / (m - 1) + finite)
        p_value = 2 * stdtr(freedom, -np.abs(mean / se))
    half = np.where(freedom > 0, stdtrit(freedom, (1 + level) / 2), np.inf) * se
    pooled = {"estimate": mean, "se": se, "lower": mean - half, "upper": mean + half}
    pooled |= {"p_value": p_value, "df": freedom, "within": within, "between": between}
    pooled["missing_information"] = share + (1 - share) * 2 / (freedom + 3)
    return pd.DataFrame(pooled, index=names)


def _checked(estimates: Any, variances: Any) -> tuple[pd.Index, np.ndarray, np.ndarray]:
    values, spreads = _rows(estimates, "estimates"), _rows(variances, "variances")
    if values.shape != spreads.shape:
        raise HalfseenError(
            f"`estimates` has the shape {values.shape} and `variances` {spreads.shape}. Give one "
            "variance for each estimate: of a covariance matrix, its diagonal."
        )
    if len(values) < 2:
        raise HalfseenError(
            "Pooling needs 2 imputations or more. Use the default imputer, with m above 1."
        )
    if set(spreads.columns) == set(values.columns) and values.columns.is_unique:
        spreads = spreads[values.columns]
    if (spreads.to_numpy() < 0).any():
        raise HalfseenError("`variances` holds a negative number. Give squared standard errors.")
    return values.columns, values.to_numpy(), spreads.to_numpy()


def _rows(given: Any, name: str) -> pd.DataFrame:
    try:
        rows = pd.DataFrame(given, dtype=float)
    except (TypeError, ValueError):
        raise HalfseenError(
            f"`{name}` must hold a number, or a row of numbers, for each imputed table."
        ) from None
    if not np.isfinite(rows.to_numpy()).all():
        raise HalfseenError(
            f"`{name}` holds a missing or infinite value. Every table must give every quantity."
        )
    return rows
