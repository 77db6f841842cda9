"""A chain's history in bounded memory, and the convergence figures that follow from it.

A chain runs in batches of equal length and keeps only their moments and a few draws. At 16
batches, neighbours merge. The first few are warm-up. Monte Carlo errors are by batch
means, and R-hat compares the halves of all chains (Gelman and others, 2013).
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from halfseen_builtins.engines.gibbs.chain import Chain

RHAT = 1.1
_LEAST, _MOST = 8, 16  # batches
_WARM_UP = 2  # batches, at least
_FIRST_LENGTH = 16
_DRAW_CELLS = 2**22  # what the draws of all chains may hold; beyond it, one draw a batch
_MOST_COLUMNS = 1500  # beyond this no draws are kept


class Batches:
    def __init__(self, chain: Chain, chains: int) -> None:
        self.chain, self._length = chain, _FIRST_LENGTH
        self.warm_up, q = _WARM_UP, len(chain.model.covariance.drawn.sds)
        fit = max(1, min(_FIRST_LENGTH, _DRAW_CELLS // (q * q * _MOST * chains)))
        self._draws_each = 2 ** int(np.log2(fit)) if q <= _MOST_COLUMNS else 0
        self.moments: list[np.ndarray] = []
        self._draws: list[np.ndarray] = []

    def extend(self, advance: Callable[[int], None]) -> None:
        """Run two batches more, or as many as a first summary needs."""
        if len(self.moments) == _MOST:
            pairs = zip(self.moments[::2], self.moments[1::2], strict=True)
            self.moments = [(a + b) / 2 for a, b in pairs]
            self._draws, self._length = self._draws[1::2], 2 * self._length
        for _ in range(max(2, _LEAST - len(self.moments))):
            for sweep in range(1, self._length + 1):
                self.chain.sweep()
                advance(1)
                if self._draws_each and sweep * self._draws_each % self._length == 0:
                    self._draws.append(self.chain.model.draw())
            moments = self.chain.model.covariance.drawn.moments
            self.moments.append(moments / self._length)
            moments[:] = 0

    def kept_draws(self) -> list[np.ndarray]:
        """Covariances from after the warm-up."""
        return self._draws[self.warm_up * self._draws_each :]

    def trace(self, a: int, b: int) -> list[float]:
        return [round(float(s[a, b] / (s[a, a] * s[b, b]) ** 0.5), 4) for s in self.kept_draws()]


@dataclass(frozen=True)
class Summary:
    """Each pair's posterior `mean` and `variance`, and `rhat` (1 for a pair that is not watched).

    `relative_error` is the root mean square of the Monte Carlo errors in posterior deviations.
    """

    mean: np.ndarray
    variance: np.ndarray
    rhat: np.ndarray
    largest_error: float
    relative_error: float


def summarise(chains: list[Batches], watched: np.ndarray) -> Summary:
    """Summarise the chains, and set their `warm_up`.

    With many rows the start lies many posterior deviations off. So if R-hat is too high, the
    first half is left out where that lowers it.
    """
    found = {_WARM_UP: _after(_WARM_UP, chains, watched)}
    if found[_WARM_UP].rhat.max(initial=1) > RHAT:
        half = len(chains[0].moments) // 4 * 2
        found[half] = _after(half, chains, watched)
    warm_up = min(found, key=lambda skipped: found[skipped].rhat.max(initial=1))
    for chain in chains:
        chain.warm_up = warm_up
    return found[warm_up]


def _after(warm_up: int, chains: list[Batches], watched: np.ndarray) -> Summary:
    kept = [moments for chain in chains for moments in chain.moments[warm_up:]]
    means = np.array([moments[0] for moments in kept])
    centre, square = means.mean(axis=0), sum(moments[1] for moments in kept) / len(kept)
    # A sweep's draw lies around its centre as a sample correlation does around the true one.
    df = chains[0].chain.model.covariance.pair_df
    mean = centre - centre * (1 - centre**2) / (2 * df)
    around = (1 - square) ** 2 / df * (1 + 5.5 * square / df)
    variance = np.maximum(square - centre**2, 0) + around
    halves = means.reshape(2 * len(chains), len(kept) // (2 * len(chains)), len(centre)).mean(
        axis=1
    )
    within = np.maximum(variance - halves.var(axis=0), around)
    rhat = np.where(watched, np.sqrt(1 + halves.var(axis=0, ddof=1) / within), 1.0)
    errors = means.var(axis=0, ddof=1) / len(kept) * watched
    relative = np.sqrt((errors / variance).sum() / max(1, watched.sum()))
    return Summary(mean, variance, rhat, float(np.sqrt(errors.max(initial=0))), float(relative))
