"""r = 2 sin(pi / 6 rho), with Spearman's rho of each pair on the rows in which both are observed.

Harris and Drton (2013); with pairwise deletion, Cui, Groot and Heskes (2017).
"""

import numpy as np

from halfseen.plugin import Context, Estimate, Estimator, Table, kernel
from halfseen_builtins.engines.ranks import CITATION, Ranks


class Spearman(Estimator):
    """Spearman's rho with pairwise deletion, turned into a latent correlation."""

    name = "spearman"
    citation = CITATION

    def estimate(self, table: Table, context: Context) -> Estimate:
        ranks = Ranks(table)
        levels = ranks.dense.max(axis=1) + 1
        own = np.empty(ranks.dense.shape)
        for j, dense in enumerate(ranks.dense):
            _centred_ranks(dense, dense, np.empty(levels[j] + 1), own[j])
        products = own @ own.T
        with np.errstate(invalid="ignore"):
            rho = products / np.sqrt(np.outer(products.diagonal(), products.diagonal()))

        def correlate(pairs: np.ndarray) -> np.ndarray:
            out = np.empty(len(pairs))
            _rho(ranks.dense, levels, pairs, *np.empty((3, table.n + 1)), out)
            return out

        # A column's own ranks serve unless the other's gaps take rows away from it.
        reduced = table.overlap < np.maximum.outer(ranks.seen, ranks.seen)
        ranks.fill(rho, reduced, correlate, context)
        return Estimate.of(table, 2 * np.sin(np.pi / 6 * rho), table.overlap)


@kernel
def _centred_ranks(x: np.ndarray, y: np.ndarray, counts: np.ndarray, out: np.ndarray) -> None:
    """x's mid-ranks among the rows that y has too, less their mean; 0 in the other rows."""
    for level in range(counts.size):
        counts[level] = 0
    total = 0
    for i in range(x.size):
        shared = (x[i] | y[i]) >= 0
        counts[np.uint32(x[i] + 1)] += shared
        total += shared
    below = -total / 2
    for level in range(counts.size):
        below, counts[level] = below + counts[level], below + counts[level] / 2
    for i in range(x.size):
        out[i] = counts[np.uint32(x[i] + 1)] * ((x[i] | y[i]) >= 0)


@kernel(fast=True)
def _rho(
    dense: np.ndarray, levels: np.ndarray, pairs: np.ndarray, counts: np.ndarray, a: np.ndarray,
    b: np.ndarray, out: np.ndarray,
) -> None:  # fmt: skip
    for pair in range(len(pairs)):
        x, y = pairs[pair, 0], pairs[pair, 1]
        _centred_ranks(dense[x], dense[y], counts[: levels[x] + 1], a)
        _centred_ranks(dense[y], dense[x], counts[: levels[y] + 1], b)
        aa = bb = ab = 0.0
        for i in range(dense.shape[1]):
            aa, bb, ab = aa + a[i] * a[i], bb + b[i] * b[i], ab + a[i] * b[i]
        out[pair] = ab / np.sqrt(aa * bb)
