"""Effective sample sizes from the spread of the draws, where the likelihood's own is not right."""

import numpy as np

from halfseen.linalg import to_correlation
from halfseen_builtins.engines.gibbs.designs.independent import Independent


def by_spread(
    sizes: np.ndarray, draws: np.ndarray, model: Independent
) -> tuple[np.ndarray, np.ndarray]:
    """The pairs' `sizes` over their design effects, and the draws with their `inflation`.

    A pair's own effect is noisy, so it is drawn toward the mean of all as far as that noise
    explains their differences.
    """
    if (inflation := model.inflation()) > 1.02:
        draws = _stretched(draws, inflation**0.5)
    pairs = np.tril_indices(len(sizes), -1)
    if not len(pairs[0]):
        return sizes, draws
    spread = np.arctanh(draws[:, *pairs].clip(-1 + 1e-9, 1 - 1e-9)).var(axis=0, ddof=1)
    effects = np.log(np.maximum(spread * sizes[pairs], 1e-6))
    own = max(1 - (2 / model.freedom + 4 / len(draws)) / max(effects.var(), 1e-9), 0)
    effects = np.exp(own * effects + (1 - own) * np.log(np.exp(effects).mean()))
    found = np.zeros_like(sizes)
    found[pairs] = sizes[pairs] / effects
    return found + found.T, draws


def _stretched(draws: np.ndarray, factor: float) -> np.ndarray:
    """Their Cholesky factors are moved apart, which keeps each positive definite."""
    roots = np.linalg.cholesky(draws)
    roots = factor * roots - (factor - 1) * roots.mean(axis=0)
    return to_correlation(roots @ roots.mT)
