"""The missing cells of a nominal variable, which enters as indicators of its levels.

The other columns are normal given the level, so Bayes' rule gives the linear discriminant

    P(level | rest)  ~  share(level) N(indicators, rest) / N(indicators).

Without the division, the normal density of the indicators would stand in for the levels' shares
and all but rule out a rare level.
"""

import numpy as np


class Nominal:
    """One variable's indicator rows in a chain's latent matrix, and its current `codes`."""

    def __init__(self, first: int, codes: np.ndarray) -> None:
        self.codes = codes.copy()
        self.gaps = np.flatnonzero(codes < 0)
        self._counts = np.bincount(codes[codes >= 0])
        self._block = slice(first, first + len(self._counts) - 1)
        self._levels = np.arange(1, len(self._counts))[:, None]

    def start(self, latent: np.ndarray, rng: np.random.Generator) -> None:
        self.codes[self.gaps] = rng.choice(self.codes[self.codes >= 0], len(self.gaps))
        latent[self._block] = self.codes == self._levels

    def redraw(
        self,
        latent: np.ndarray,
        precision: np.ndarray,
        covariance: np.ndarray,
        natural: np.ndarray,
        rng: np.random.Generator,
    ) -> None:
        """`natural` is the precision times the mean."""
        block, gaps = self._block, self.gaps
        counts = self._counts + np.bincount(self.codes[gaps], minlength=len(self._counts))
        marginal = np.linalg.inv(covariance[block, block])
        rest = latent[:-1, gaps]
        rest[block] = 0
        own = natural[block] - marginal @ (covariance[block] @ natural)
        own -= (precision.diagonal()[block] - marginal.diagonal()) / 2
        scores = rng.gumbel(size=(len(counts), len(gaps)))
        scores += np.log(rng.standard_gamma(counts))[:, None]
        scores[1:] += own[:, None] - precision[block] @ rest
        self.codes[gaps] = drawn = scores.argmax(axis=0)
        latent[block, gaps] = drawn == self._levels
