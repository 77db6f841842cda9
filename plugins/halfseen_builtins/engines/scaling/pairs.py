"""Loops over the pairs i < j of m configurations, each stored as d rows of p coordinates.

The inner loops run from 0 over slices, which lets them vectorise.
"""

import numpy as np

from halfseen.plugin import kernel


@kernel(fast=True, _nrt=False)
def measure(spaces: np.ndarray, distances: np.ndarray) -> None:
    """Write each configuration's Euclidean distances."""
    m, d, p = spaces.shape
    for k in range(m):
        at = 0
        for i in range(p - 1):
            row = distances[k, at : at + p - 1 - i]
            at += len(row)
            for j in range(len(row)):
                row[j] = 0.0
            for a in range(d):
                x, others = spaces[k, a, i], spaces[k, a, i + 1 :]
                for j in range(len(row)):
                    row[j] += (x - others[j]) * (x - others[j])
            for j in range(len(row)):
                row[j] = np.sqrt(row[j])


@kernel(fast=True, _nrt=False)
def pull(
    spaces: np.ndarray,
    distances: np.ndarray,
    targets: np.ndarray,
    ratios: np.ndarray,
    pulls: np.ndarray,
) -> None:
    """Add B(X) X to `pulls`: for point i, the sum of (x_i - x_j) target_ij / distance_ij.

    Points that coincide do not pull. `ratios` is room for p numbers.
    """
    m, d, p = spaces.shape
    for k in range(m):
        at = 0
        for i in range(p - 1):
            count = p - 1 - i
            apart, wanted = distances[k, at : at + count], targets[k, at : at + count]
            at += count
            for j in range(count):
                ratios[j] = wanted[j] / (apart[j] + 1e-100)
            for a in range(d):
                x, others, theirs = spaces[k, a, i], spaces[k, a, i + 1 :], pulls[k, a, i + 1 :]
                total = 0.0
                for j in range(count):
                    force = ratios[j] * (x - others[j])
                    total += force
                    theirs[j] -= force
                pulls[k, a, i] += total
