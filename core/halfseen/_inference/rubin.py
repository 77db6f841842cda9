"""Rubin's rules (1987), with the degrees of freedom of Barnard and Rubin (1999).

    T = W + (1 + 1/m) B      s = (1 + 1/m) B / T
    1/df = s^2 / (m - 1) + (v + 3) / ((v + 1) v (1 - s))

W is the mean variance within the m imputations, B the variance between their estimates, and v
the degrees of freedom of complete data. As a sum of reciprocals, df holds when B is 0.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from halfseen._base.errors import HalfseenError, listing, refuse_unknown
from halfseen._inference.joint_test import joint_test


def pool(
    estimates: ArrayLike | Sequence[object],
    variances: ArrayLike | None = None,
    *,
    df: float | None = None,
    level: float = 0.95,
    joint: Sequence[object] | None = None,
) -> pd.DataFrame:
    """Combine the results of one analysis of each of m imputed tables, by Rubin's rules.

    Parameters
    ----------
    estimates : array-like
        An entry for each table: a number, an array or Series with one for each quantity, or a
        fitted model with `params` and `cov_params()`, as statsmodels gives.
    variances : array-like, optional
        Their squared standard errors, in the same shape. Fitted models have their own.
    df : float, optional
        The residual degrees of freedom that the analysis would have without gaps, such as n - 1 for
        a mean. By default those of the fitted models, or else infinity.
    level : float, default 0.95
        The coverage of the interval.
    joint : list of str, optional
        Test that these coefficients of the fitted models are all 0, in place of pooling each.

    Returns
    -------
    DataFrame
        A row for each quantity: `estimate`, `se`, `lower`, `upper`, `p_value` (two-sided, against
        0), `df`, `within`, `between` and `missing_information`. With `joint`, one row:
        `statistic` (an F), `df1`, `df2` and `p_value`.

    Examples
    --------
    >>> import halfseen as hs
    >>> pooled = hs.pool([1.0, 1.2, 1.4], [0.04, 0.04, 0.04])
    >>> pooled[["estimate", "se"]].round(2)
       estimate    se
    0       1.2  0.31
    """
    if variances is None:
        fits = Fits.of(estimates, df)
        return fits.pooled(level) if joint is None else fits.tests({"joint": joint})
    if joint is not None:
        raise HalfseenError("A joint test needs covariances. Give the fitted models alone.")
    return _pooled(estimates, variances, np.inf if df is None else df, level)


@dataclass(frozen=True)
class Fits:
    """Each table's coefficients and their covariance, and the degrees of freedom without gaps."""

    estimates: pd.DataFrame
    covariances: np.ndarray
    df: float

    @classmethod
    def of(cls, models: Any, df: float | None) -> "Fits":
        models = list(models) if np.iterable(models) else []
        if not models or not all(hasattr(m, "params") and hasattr(m, "cov_params") for m in models):
            raise HalfseenError("Give `variances` too, or a list of fitted statsmodels models.")
        rows = [pd.Series(model.params) for model in models]
        for number, (row, model) in enumerate(zip(rows, models, strict=True), 1):
            if not row.index.equals(rows[0].index):
                odd = listing(row.index.symmetric_difference(rows[0].index)) or "their order"
                raise HalfseenError(f"The coefficients of models 1 and {number} differ in {odd}.")
            if not np.isfinite(row.to_numpy() + np.diag(model.cov_params())).all():
                raise HalfseenError(
                    f"Model {number} has a coefficient or variance that is not finite."
                )
        own = min(
            getattr(m, "df_resid_inference", None) or getattr(m, "df_resid", np.inf) for m in models
        )
        covariances = np.array([model.cov_params() for model in models])
        return cls(pd.DataFrame(rows), covariances, own if df is None else df)

    def pooled(self, level: float = 0.95) -> pd.DataFrame:
        variances = np.diagonal(self.covariances, axis1=1, axis2=2).copy()
        return _pooled(
            self.estimates, pd.DataFrame(variances, columns=self.estimates.columns), self.df, level
        )

    def tests(self, terms: Mapping[str, Sequence[object]]) -> pd.DataFrame:
        """For each set of coefficients, the test that all are 0."""
        pooled, rows = self.pooled(), []
        for given in terms.values():
            names = [given] if isinstance(given, str) else [*dict.fromkeys(given)] or [""]
            refuse_unknown("coefficient:", map(str, names), [*map(str, pooled.index)])
            at = pooled.index.map(str).get_indexer(pd.Index(map(str, names)))
            within = self.covariances[:, at][:, :, at].mean(axis=0)
            rows.append(joint_test(self.estimates.to_numpy()[:, at], within, self.df))
        return pd.DataFrame(rows, [*terms], ["statistic", "df1", "df2", "p_value"])


def _pooled(estimates: Any, variances: Any, df: float, level: float) -> pd.DataFrame:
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
