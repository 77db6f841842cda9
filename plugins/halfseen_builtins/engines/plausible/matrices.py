"""Correlation matrices that the data make about as likely as the estimate."""

import numpy as np

from halfseen.linalg import square, to_correlation
from halfseen.plugin import Estimate

_FEWEST_DRAWS = 32
_ERROR = 0.6  # times the typical partial correlation that the best graph leaves unexplained


class Matrices:
    """Posterior draws, centred on the estimate without the prior's pull.

    Where there are too few draws, each pair gets the noise of its effective sample size:
    B B' with B = R^(1/2) (I + E / 2), for a symmetric E with the variances 1 / n_jk.

    Where the best graph's `misfit` is above 1, each column also gets a random error of measurement.
    That leaves independent causes independent, but upsets what holds only given a close proxy.
    """

    def __init__(self, estimate: Estimate, misfit: float) -> None:
        self._error = _ERROR * np.sqrt(max(misfit - 1, 0) / estimate.information)
        draws = estimate.draws if estimate.draws_kind == "posterior" else None
        self._draws = draws if draws is not None and len(draws) >= _FEWEST_DRAWS else None
        self._root = _power(estimate.unshrunk, 0.5)
        if self._draws is not None:
            self._root = self._root @ _power(self._draws.mean(axis=0), -0.5)
        sizes = np.where(estimate.untestable, estimate.information, np.maximum(estimate.sizes, 4))
        self._spread = (8 * square(sizes, estimate.blocks.owners)) ** -0.5

    def draw(self, place: float, rng: np.random.Generator) -> np.ndarray:
        """`place`, from 0 up to 1, says which of the posterior draws."""
        if self._draws is not None:
            draw = self._draws[int(place * len(self._draws))]
            matrix = self._root @ draw @ self._root.T
        else:
            noise = rng.standard_normal(self._spread.shape) * self._spread
            factor = self._root + self._root @ (noise + noise.T)
            matrix = factor @ factor.T
        return to_correlation(matrix + np.diag(rng.exponential(self._error, len(matrix))))


def _power(matrix: np.ndarray, exponent: float) -> np.ndarray:
    values, vectors = np.linalg.eigh(matrix)
    powered: np.ndarray = (vectors * np.maximum(values, 1e-12) ** exponent) @ vectors.T
    return powered
