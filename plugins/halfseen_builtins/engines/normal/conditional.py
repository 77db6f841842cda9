"""The normal distribution of a row's gaps given its other cells, from the precision matrix K.

    x_mis | x_obs ~ N(-inv(K_mm) K_mo x_obs, inv(K_mm))

Rows start with a constant 1, which carries the means. A pattern of gaps costs one Cholesky
factorisation of its block K_mm, and no work on the observed block.
"""

import numpy as np

from halfseen.plugin import kernel


@kernel(fast=True, _nrt=False)
def condition(
    rows: np.ndarray,
    pull: np.ndarray,
    precision: np.ndarray,
    patterns: np.ndarray,
    starts: np.ndarray,
    counts: np.ndarray,
    noise: np.ndarray,
    spread: np.ndarray,
    gaps: np.ndarray,
    work: np.ndarray,
) -> float:
    """Move each gap of `rows` from its present value to its conditional mean.

    `pull` is `rows @ precision`. The rows from `starts[g]` to `starts[g + 1]` have the gaps
    `patterns[g]`. Standard normal `noise`, one for each gap, turns the means into draws. If it is
    empty, `counts[g]` conditional covariances are added to the lower triangle of `spread`, and
    the sum of as many log determinants of K_mm is returned.
    """
    used, log_determinant = 0, 0.0
    for g in range(len(patterns)):
        k = 0
        for j in range(patterns.shape[1]):
            gaps[k] = j
            k += patterns[g, j]
        _factor(precision, gaps, k, work)
        if len(noise) == 0:
            log_determinant += counts[g] * _add_inverse(work, gaps, k, counts[g], spread)
        step = len(work) - 1
        for i in range(starts[g], starts[g + 1]):
            for a in range(k):
                total = pull[i, gaps[a]]
                for b in range(a):
                    total -= work[a, b] * work[step, b]
                work[step, a] = total * work[a, a]
            if len(noise):
                for a in range(k):
                    work[step, a] += noise[used + a]
                used += k
            for a in range(k - 1, -1, -1):
                change = work[step, a] * work[a, a]
                rows[i, gaps[a]] -= change
                for b in range(a):
                    work[step, b] -= work[a, b] * change
    return log_determinant


@kernel(fast=True, helper=True, _nrt=False)
def _factor(precision: np.ndarray, gaps: np.ndarray, k: int, lower: np.ndarray) -> None:
    """The Cholesky factor of K_mm, with reciprocals on its diagonal.

    It goes by columns, whose entries do not wait for each other.
    """
    for b in range(k):
        scale = 0.0
        for a in range(b, k):
            total = precision[gaps[b], gaps[a]]
            for c in range(b):
                total -= lower[a, c] * lower[b, c]
            if a == b:
                lower[a, b] = scale = 1 / np.sqrt(total)
            else:
                lower[a, b] = total * scale


@kernel(fast=True, helper=True, _nrt=False)
def _add_inverse(
    work: np.ndarray, gaps: np.ndarray, k: int, count: float, spread: np.ndarray
) -> float:
    """Add `count` times inv(K_mm) to `spread`, and return log det K_mm.

    With K_mm = L L', the inverse C solves L' C = inv(L), whose upper triangle is known. So C fills
    in from its last row (Takahashi's recurrence), in the rows of `work` below the factor.
    """
    inverse, column = work[k : 2 * k], work[len(work) - 1]
    log_determinant, product = 0.0, 1.0
    for a in range(k - 1, -1, -1):
        later, scale = k - 1 - a, work[a, a]  # C is stored last row first, so that sums start at 0
        for c in range(later):
            column[c] = work[k - 1 - c, a] * scale
        diagonal = scale * scale
        for b in range(later):
            total = 0.0
            for c in range(later):
                total -= inverse[b, c] * column[c]
            inverse[later, b] = total
            diagonal -= total * column[b]
        inverse[later, later] = diagonal
        for b in range(later + 1):
            inverse[b, later] = inverse[later, b]
            spread[gaps[k - 1 - b], gaps[a]] += count * inverse[later, b]
        product *= scale
        if a % 16 == 0:  # one logarithm for many entries, before their product can underflow
            log_determinant -= 2 * np.log(product)
            product = 1.0
    return log_determinant
