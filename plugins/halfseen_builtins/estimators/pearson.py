"""Pearson's r of each pair, on the rows in which both are observed."""

import numpy as np

from halfseen.plugin import Context, Estimate, Estimator, Table


class Pearson(Estimator):
    """Pearson's correlation with pairwise deletion."""

    name = "pearson"

    def estimate(self, table: Table, context: Context) -> Estimate:
        return Estimate.of(table, pairwise_pearson(table.values), table.overlap)


def pairwise_pearson(values: np.ndarray) -> np.ndarray:
    """NaN where a pair has no rows in common, or one of the two is constant on them."""
    gaps = np.isnan(values)
    with np.errstate(divide="ignore", invalid="ignore"):
        if not gaps.any():
            centred = values - values.mean(axis=0)
            products = centred.T @ centred
            return products / np.sqrt(np.outer(products.diagonal(), products.diagonal()))
        centred = np.where(gaps, 0.0, values - np.nanmean(values, axis=0))
        seen = (~gaps).astype(float)
        counts, sums, squares = seen.T @ seen, centred.T @ seen, (centred**2).T @ seen
        spread = squares - sums**2 / counts
        spread[spread <= 1e-12 * squares] = np.nan
        return (centred.T @ centred - sums * sums.T / counts) / np.sqrt(spread * spread.T)
