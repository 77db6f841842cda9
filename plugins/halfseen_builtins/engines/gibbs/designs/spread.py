"""Effective sample sizes from the spread of the draws, where the likelihood's own is not right."""

import numpy as np
from scipy.special import ndtri, stdtrit

from halfseen.linalg import to_correlation
from halfseen.plugin import Design


def by_spread(
    mean: np.ndarray, sizes: np.ndarray, draws: np.ndarray, design: Design
) -> tuple[np.ndarray, np.ndarray]:
    """The pairs' `sizes` over their design effects, and the draws.

    A pair's own effect is noisy, so it is drawn toward the mean of all as far as that noise explains
    their differences. A survey with few units gets the wider spread of Student's t.
    """
    freedom = design.rows.freedom if design.rows and design.sampled else np.inf
    wider = max(float(stdtrit(max(freedom, 3), 0.975) / ndtri(0.975)), 1.0)
    if wider > 1.01:
        draws = _stretched(draws, wider)
    pairs = np.tril_indices(len(mean), -1)
    if not len(pairs[0]):
        return sizes, draws
    spread = np.arctanh(draws[:, *pairs].clip(-1 + 1e-9, 1 - 1e-9)).var(axis=0, ddof=1)
    effects = np.log(np.maximum(spread * sizes[pairs], 1e-6))
    own = max(1 - (2 / freedom + 4 / len(draws)) / max(effects.var(), 1e-9), 0)
    effects = np.exp(own * effects + (1 - own) * np.log(np.exp(effects).mean()))
    found = np.zeros_like(sizes)
    found[pairs] = sizes[pairs] / effects
    return found + found.T, draws


def _stretched(draws: np.ndarray, factor: float) -> np.ndarray:
    """Their Cholesky factors are moved apart, which keeps each positive definite."""
    roots = np.linalg.cholesky(draws)
    roots = factor * roots - (factor - 1) * roots.mean(axis=0)
    return to_correlation(roots @ roots.mT)
