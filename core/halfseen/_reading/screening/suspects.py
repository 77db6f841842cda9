"""The columns that the others nearly determine, from the inverse correlations of a sample."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from halfseen._reading.screening.regression import FAR
from halfseen.linalg import to_correlation

_RIDGE = 2e-5  # above the rounding of single precision
_WIDEST_INVERSE = 1500


class Suspects(NamedTuple):
    """`order` has the suspects from the worst down, `left` the share of each column's variance
    that the others leave, and `links` how closely each pair of columns is tied. `reach`, a sum of
    squared correlations, is higher for a total than for its parts."""

    order: np.ndarray
    left: np.ndarray
    links: np.ndarray
    reach: np.ndarray


def find_suspects(
    design: np.ndarray, gaps: np.ndarray, measured: np.ndarray, logarithms: bool = False
) -> Suspects:
    """`design` has a row for each column, `gaps` their shares of gaps, and `measured` says which
    are numbers with more than two values. `logarithms` have short tails, so more of what stands
    out in them is put down to typing errors."""
    q, n = design.shape
    wide = 2 * q > n or q > _WIDEST_INVERSE  # the rank is short, or nearly, whatever the data
    correlations = _correlations(design, measured, logarithms)
    reach = np.einsum("ij,ij->i", correlations, correlations)
    if wide:
        squares = correlations**2
        squares.partition(max(q - 9, 0), axis=1)
        explained = squares[:, -9:].sum(axis=1) - 1  # by the eight closest, were they independent
        order = np.argsort(-explained, kind="stable")
        return Suspects(order[explained[order] > 0.6], 1 - explained, correlations, reach)
    factor, failed = lapack.spotrf(correlations + np.float32(_RIDGE) * np.eye(q, dtype=np.float32))
    if failed or (gaps.any() and factor.diagonal().min() ** 2 < 0.05):
        values, vectors = np.linalg.eigh(correlations)
        precision = (vectors / np.maximum(values, 0.003)) @ vectors.T
    else:
        root = lapack.strtri(factor, overwrite_c=True)[0]
        precision = root @ root.T
    left = 1 / precision.diagonal()
    order = np.lexsort((-reach, left.round(2)))
    suspicious = left < (0.15 if logarithms else 0.06) + gaps / 4 + gaps.mean() / 4
    return Suspects(order[suspicious[order]], left, to_correlation(precision), reach)


def _correlations(design: np.ndarray, measured: np.ndarray, short_tails: bool) -> np.ndarray:
    """Of the rows of `design`, each pair on its shared cases.

    Up to a tenth of the cases are passed over for a far-out value: one misplaced decimal point
    would hide a formula.
    """
    seen = ~np.isnan(design)
    complete = seen.all()
    z = design if complete else np.where(seen, design, 0)
    counts = design.shape[1] if complete else np.maximum(seen.sum(axis=1, keepdims=True), 1)
    z = z - z.sum(axis=1, keepdims=True) / counts
    if not complete:
        z *= seen
    spreads = np.sqrt(np.einsum("ij,ij->i", z, z)[:, None] / counts)
    z = np.multiply(z, 1 / spreads, out=np.empty(z.shape, np.float32), casting="same_kind")
    z[~(np.isfinite(spreads) & (spreads > 0))[:, 0]] = 0  # constant, or too large to square
    far = _far_cases(z, np.ravel(counts), measured, short_tails)
    sums = -z[:, far].sum(axis=1)
    z[:, far], seen[:, far] = 0, False
    covariances = z @ z.T
    if complete:
        covariances -= np.outer(sums, sums / (z.shape[1] - len(far)))
    else:
        present = seen.astype(np.float32)
        pairs = present @ present.T
        own = np.maximum(pairs.diagonal(), 1)
        covariances /= np.maximum(pairs, 0.05 * np.sqrt(np.outer(own, own)))
        covariances -= np.outer(sums / own, sums / own)
    variances = covariances.diagonal()
    scales = np.where(variances > 1e-7 * variances.max(), variances, np.inf) ** -0.5
    covariances *= np.outer(scales, scales)
    np.fill_diagonal(covariances, 1)
    return np.asarray(covariances)


def _far_cases(
    z: np.ndarray, counts: np.ndarray, measured: np.ndarray, short_tails: bool
) -> np.ndarray:
    """The cases with the farthest values, in the columns whose variance such values dominate.
    A tail that is merely long is left alone, since it tells most about the correlations."""
    columns, cases = np.divmod(np.flatnonzero((z > FAR) | (z < -FAR)), z.shape[1])
    sizes = np.abs(z[columns, cases])
    spoilt = np.bincount(columns, sizes**2, len(z)) > 0.25 * counts
    spoilt[columns[sizes > 2 * FAR]] = True
    farthest = np.zeros(z.shape[1])
    np.maximum.at(farthest, cases, sizes * (measured & (spoilt | short_tails))[columns])
    far = np.flatnonzero(farthest)
    return far[np.argsort(-farthest[far], kind="stable")[: len(farthest) // 10]]
