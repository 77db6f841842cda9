"""Pearson's r of each pair, on the rows in which both are observed."""

import numpy as np

from halfseen.linalg import to_correlation
from halfseen.plugin import Context, Estimate, Estimator, Table

_BLOCK = 256  # rows at a time, at least: small work arrays stay in the cache
_PARTS, _LARGE = 2, 10**8  # from this many products on, the rows are summed in parts, on threads


class Pearson(Estimator):
    """Pearson's correlation with pairwise deletion."""

    name = "pearson"

    def estimate(self, table: Table, context: Context) -> Estimate:
        values, counts, p = table.values.T, table.overlap, len(table.names)
        gaps, step = counts.min() < table.n, max(_BLOCK, p)
        # With gaps each pair is centred again below, so any observed value removes an offset.
        centre = values[range(p), np.isnan(values).argmin(axis=1)] if gaps else values.mean(axis=1)

        def add_up(starts: range) -> np.ndarray:
            total = np.zeros((3 if gaps else 1, p, p))
            for start in starts:
                block = values[:, start : start + step] - centre[:, None]
                if gaps:
                    seen = ~np.isnan(block)
                    block, weights = np.where(seen, block, 0.0), seen.T.astype(float)
                    total[1] += block @ weights
                    total[2] += block**2 @ weights
                total[0] += block @ block.T
            return total

        parts = _PARTS if table.n * p * p >= _LARGE else 1
        shares = [range(k * step, table.n, parts * step) for k in range(parts)]
        first, *rest = context.map(add_up, shares)
        total = sum(rest, first)
        with np.errstate(divide="ignore", invalid="ignore"):
            found = _pairwise(counts, *total) if gaps else to_correlation(total[0])
        return Estimate.of(table, found, counts)


def _pairwise(
    counts: np.ndarray, products: np.ndarray, sums: np.ndarray, squares: np.ndarray
) -> np.ndarray:
    """NaN where a pair has no rows in common, or one of the two is constant on them."""
    spread = squares - sums**2 / counts
    spread[spread <= 1e-12 * squares] = np.nan
    return (products - sums * sums.T / counts) / np.sqrt(spread * spread.T)
