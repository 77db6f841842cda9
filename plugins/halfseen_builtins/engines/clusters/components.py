"""Raising the sum of the clusters' first eigenvalues, one variable at a time.

Vigneau and Qannari (2003), Clustering of variables around latent components.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from halfseen.plugin import Whitened, kernel

_SWEEPS = 20


_TOLERANCE = 1e-5  # of the sum of eigenvalues, for each variable


@dataclass(frozen=True, eq=False)
class Fit:
    """Clusters numbered from 0 in `labels` (-1 is none), with their first components.

    `weights` (q) has unit length within each cluster, and `loadings` (k x q) holds the
    correlation of each component with each column.
    """

    labels: np.ndarray
    eigenvalues: np.ndarray
    weights: np.ndarray
    loadings: np.ndarray


class _Sums(NamedTuple):
    weights: np.ndarray
    products: np.ndarray
    squares: np.ndarray
    variances: np.ndarray


def fit_components(
    nodes: Whitened, labels: np.ndarray, least: np.ndarray, move: bool = True
) -> Fit:
    """Raise the sum of the clusters' first eigenvalues, starting from `labels`.

    A variable may be in a cluster only if its squared correlation with the component of the
    other members is at least its entry in `least`. Unless `move`, it can only drop out.
    Clusters that end up empty are removed; otherwise they keep their numbers.
    """
    labels = labels.astype(np.int64)
    k, q = int(labels.max()) + 1, len(nodes.matrix)
    sums = _Sums(np.zeros(q), np.zeros((k, q)), np.zeros(k), np.zeros(k))
    _ascend(nodes.matrix, nodes.blocks.starts, labels, least, move, sums)
    weights, products, squares, variances = sums
    alive = squares > 0
    numbers, scales = np.full(k + 1, -1), np.zeros(k + 1)  # the last serves label -1
    numbers[:k][alive], scales[:k][alive] = range(alive.sum()), squares[alive] ** -0.5
    return Fit(
        numbers[labels],
        variances[alive] / squares[alive],
        weights * scales[labels].repeat(nodes.blocks.widths),
        products[alive] / np.sqrt(variances[alive])[:, None],
    )


@kernel(_nrt=False)
def _ascend(
    matrix: np.ndarray,
    starts: np.ndarray,
    labels: np.ndarray,
    least: np.ndarray,
    move: bool,
    sums: _Sums,
) -> None:
    """Take each variable out and put it back where, and with the weight at which, it adds most.

    For a cluster's weights w, `products` is Rw, `squares` is w'w and `variances` is w'Rw. A
    variable whose products are g raises the quotient w'Rw / w'w by the t that solves
    t (t w'w + w'Rw - w'w) = g'g, with weights g / (new quotient - 1). So one loop finds both the
    clusters and their eigenvectors. The first two sweeps only build the components.
    """
    weights, products, squares, variances = sums
    before = 0.0
    for sweep in range(_SWEEPS):
        total, moved = 0.0, sweep < 2
        for j in range(len(labels)):
            own, first, last = labels[j], starts[j], starts[j + 1]
            if own >= 0:
                _add(matrix, first, last, -1.0, own, sums)
            best, gain, free = -1, -1.0, move and sweep >= 2
            for c in range(len(squares)):
                if c != own and not free:
                    continue
                g2 = 0.0
                for a in range(first, last):
                    g2 += products[c, a] * products[c, a]
                if squares[c] == 0:
                    if c == own and (sweep < 2 or least[j] == 0):
                        best, gain = c, 1.0
                elif sweep < 2 or g2 >= least[j] * variances[c]:
                    spare = variances[c] - squares[c]
                    if gain < 0 or g2 > gain * (gain * squares[c] + spare):
                        root = np.sqrt(spare * spare + 4 * squares[c] * g2)
                        best, gain = c, (root - spare) / (2 * squares[c])
            labels[j], moved = best, moved or best != own
            for a in range(first, last):
                if best < 0:
                    weights[a] = 0.0
                elif squares[best] == 0:
                    weights[a] = 1.0
                else:
                    quotient = variances[best] / squares[best] + gain
                    weights[a] = products[best, a] / (quotient - 1 + 1e-12)
            if best >= 0:
                _add(matrix, first, last, 1.0, best, sums)
        for c in range(len(squares)):
            if squares[c] > 0:
                total += variances[c] / squares[c]
        if not moved and total - before < _TOLERANCE * len(labels):
            break
        before = total


@kernel(helper=True, fast=True, _nrt=False)
def _add(matrix: np.ndarray, first: int, last: int, sign: float, c: int, sums: _Sums) -> None:
    """Add a variable to cluster c or take it out. What rounding leaves of a cluster is cleared."""
    weights, products, squares, variances = sums
    held = squares[c]
    for a in range(first, last):
        step = sign * weights[a]
        squares[c] += step * weights[a]
        variances[c] += step * (2 * products[c, a] + step)
        for b in range(len(matrix)):
            products[c, b] += step * matrix[a, b]
    if squares[c] <= 1e-9 * held:
        squares[c] = variances[c] = 0.0
        for b in range(len(matrix)):
            products[c, b] = 0.0
