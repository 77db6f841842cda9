"""The p-values of the test `fisher-z`, and the local effective sample size."""

import math

import numpy as np

from halfseen.partial import partial_correlations
from halfseen.plugin import Batch, Estimate, kernel, plain

LARGEST = 0.9999999  # correlations are clipped here, as in pcalg


def fisher_z(estimate: Estimate, ess: Batch) -> Batch:
    widths = estimate.blocks.widths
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


def constant(size: float) -> Batch:
    return lambda queries: np.full(len(queries), float(size))


def local_sizes(estimate: Estimate) -> Batch:
    sizes = plain(estimate.sizes)
    if (sizes == sizes[0, -1]).all():
        return constant(sizes[0, -1])

    def ess(queries: np.ndarray) -> np.ndarray:
        means = np.empty(len(queries))
        _means(sizes, plain(queries, np.int64), means)
        return means

    return ess


@kernel
def _means(sizes: np.ndarray, queries: np.ndarray, means: np.ndarray) -> None:
    width = queries.shape[1]
    for q in range(len(queries)):
        total = 0.0
        for j in range(width):
            for k in range(j + 1, width):
                total += sizes[queries[q, j], queries[q, k]]
        means[q] = total / (width * (width - 1) // 2)
