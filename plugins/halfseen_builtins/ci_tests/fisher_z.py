"""Fisher's z test of a zero partial correlation r, with n the effective sample size:

    sqrt(n - |S| - 3) atanh(r) ~ N(0, 1),

where |S| counts columns. A nominal variable is tested as a block, by Rao's F for Wilks' lambda.

Fisher (1924), The distribution of the partial correlation coefficient, Metron 3.
Rao (1951), An asymptotic expansion of the distribution of Wilks' criterion, Bull. ISI 33.
"""

import math

import numpy as np

from halfseen.partial import partial_correlations
from halfseen.plugin import Batch, CITest, Estimate, Table, kernel

LARGEST = 0.9999999  # correlations are clipped here, as in pcalg


class FisherZ(CITest):
    """Fisher's z test of the latent partial correlation, at the effective sample size."""

    name = "fisher-z"
    citation = "Fisher (1924). The distribution of the partial correlation coefficient. Metron 3."
    takes_nominal = True

    def bind(self, estimate: Estimate, table: Table | None, ess: Batch | None) -> Batch:
        assert ess is not None
        widths = np.diff(estimate.starts)
        blocks, gaps = bool(estimate.nominal), estimate.untestable.any()

        def test(queries: np.ndarray) -> np.ndarray:
            r = partial_correlations(estimate.correlations, estimate.starts, queries)
            given = widths[queries[:, 2:]].sum(axis=1) if blocks else queries.shape[1] - 2
            rows = np.subtract(ess(queries), given, dtype=float)
            p = np.empty(len(queries))
            _two_sided(r, rows, p)
            if blocks:
                a, b = widths[queries[:, 0]], widths[queries[:, 1]]
                wide = a * b > 1
                p[wide] = _rao(r[wide], rows[wide], a[wide], b[wide])
            if gaps:
                p[estimate.untestable[queries[:, 0], queries[:, 1]]] = np.nan
            return p

        return test


@kernel
def _two_sided(r: np.ndarray, rows: np.ndarray, p: np.ndarray) -> None:
    for q in range(len(r)):
        size = LARGEST if abs(r[q]) > LARGEST else abs(r[q])
        z = math.log((1 + size) / (1 - size)) * math.sqrt((rows[q] - 3) / 8)
        p[q] = math.erfc(z) if rows[q] > 3 else math.nan


def _rao(r: np.ndarray, rows: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Blocks of a and b columns. The F distribution is exact if either has one or two."""
    from scipy.special import betainc

    spread = a * a + b * b - 5
    root = np.sqrt(np.where(spread > 0, ((a * b) ** 2 - 4) / np.maximum(spread, 1), 1))
    freedom = (rows - (a + b + 3) / 2) * root - a * b / 2 + 1
    wilks = 1 - np.minimum(r, LARGEST) ** 2
    p: np.ndarray = betainc(freedom / 2, a * b / 2, wilks ** (1 / root))
    p[rows <= a + b + 1] = np.nan
    return p
