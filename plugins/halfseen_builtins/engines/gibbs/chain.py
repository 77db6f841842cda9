"""One Markov chain: its state and its sweep."""

import numpy as np

from halfseen.plugin import HalfseenError
from halfseen_builtins.engines.gibbs import latent, wishart
from halfseen_builtins.engines.gibbs.layout import Layout
from halfseen_builtins.engines.gibbs.levels import Levels
from halfseen_builtins.engines.gibbs.subgroup_questions import regression_without

_SETTLING = 12  # the first sweeps, which belong to the warm-up
_CACHED_CELLS = 2**18  # a latent matrix up to this size is read faster than BLAS could pack it
_BLOCK = 32  # columns that share one matrix product in a larger one
_REFILL = 16  # sweeps between fresh supplies of random numbers, at most


class Chain:
    """A chain over the latent values and their covariance. `prior_df` defaults to q + 1.

    `latent[c]` holds the n current values of matrix column c, in a drifting location and scale;
    a last row holds ones. `levels.codes[j]` are the current levels of variable j, if its level
    acts. `drawn` holds the parameters.
    """

    def __init__(
        self, layout: Layout, rng: np.random.Generator, prior_df: float | None = None
    ) -> None:
        n, q = layout.n, layout.q
        self.layout, self.sweeps, self._rng = layout, 0, rng
        prior_df = q + 1 if prior_df is None else prior_df
        self.pair_df = prior_df + n + 1 - q  # of the Wishart behind any one correlation
        self._degrees = np.stack((np.full(q, prior_df), self.pair_df - 1 + np.arange(q)))
        self.latent = np.vstack((layout.ranks.scores, np.ones(n, np.float32)))
        self.drawn = wishart.Parameters.start(q)
        self._block = q if q <= 2 * _BLOCK and q * n <= _CACHED_CELLS else min(_BLOCK, q)
        self._means = np.zeros((self._block, n), np.float32)
        self._products = np.zeros((q + 1, q + 1), np.float32)
        self._at, self._held = wishart.fortran_arguments(q)
        self._supply: list[tuple[np.ndarray, np.ndarray]] = []
        self._fixed = (
            self.drawn.weights,
            self.drawn.sds,
            layout.ranks.cells,
            latent.Work(*np.zeros((5, n + latent.PAD), np.float32)),
            np.zeros((latent.KNOT_ROWS, latent.KNOTS)),
            rng.integers(2**63, size=1, dtype=np.uint64),
        )
        self.levels = Levels(layout, self.latent, rng)

    def sweep(self) -> None:
        """Redraw every column, then the mean and covariance."""
        q, settling = self.layout.q, self.sweeps < _SETTLING
        if self.sweeps:
            self.levels.redraw(self._products, self.drawn)
        for first in range(0, q, self._block):
            last = min(first + self._block, q)
            if self._block < q:
                outside = self.drawn.weights[first:last, :q].copy()
                outside[:, first:last] = 0
                np.matmul(outside, self.latent[:q], out=self._means[: last - first])
            latent.update_columns(self.latent, first, last, self._means, *self._fixed, settling)
        if not self._supply:
            self._refill()
        np.dot(self.latent, self.latent.T, out=self._products)
        if not wishart.draw_parameters(
            self._products, self.layout.padding, *self._supply.pop(), self.drawn, self._at
        ):
            raise HalfseenError(
                "The sampler broke down on columns that are exact functions of others. "
                "Leave those out with `drop`, or use the estimator 'kendall'."
            )
        for c, others in self.layout.unlinked.items():
            found = regression_without(c, others, self.drawn.precision, self.drawn.natural)
            self.drawn.weights[c], self.drawn.sds[c] = found
        self.sweeps += 1

    def covariance(self) -> np.ndarray:
        """The current draw, in the scale of `latent`."""
        scratch, drawn = np.empty_like(self.drawn.factor), np.empty_like(self.drawn.factor)
        wishart.covariance(self.drawn.factor, scratch, drawn, self._at)
        return drawn

    def _refill(self) -> None:
        """Draw random numbers for some sweeps, and undo the drift of locations and scales."""
        q = self.layout.q
        count = max(1, min(_REFILL, 2**18 // q**2))
        chi2 = self._rng.chisquare(self._degrees, (count, 2, q))
        noise = self._rng.standard_normal((count, q * (q + 1) // 2))
        self._supply = list(zip(chi2, noise, strict=True))
        if not self.sweeps:
            self._start_parameters()
            return
        centre, scale = self.drawn.centre, self.drawn.scale * np.sqrt(self.pair_df)
        for c in np.flatnonzero(
            (np.abs(centre) * scale + np.abs(np.log(scale)) > 1) & (self.layout.seen > 0)
        ):
            self.latent[c] = (self.latent[c] - centre[c]) * scale[c]
            self.drawn.factor[c] /= scale[c]
            self.drawn.precision[c, c] /= scale[c] ** 2

    def _start_parameters(self) -> None:
        """Start where the first over-relaxed draw has nothing to overshoot."""
        values = self.latent[:-1]
        centre = values.mean(axis=1, dtype=float)
        scatter = values @ values.T - self.layout.n * np.outer(centre, centre)
        variances = scatter.diagonal() / self.layout.n
        upper = np.linalg.cholesky(scatter + np.diag(self._degrees[0] * variances), upper=True)
        self.drawn.factor[:] = np.triu(np.linalg.inv(upper)) * np.sqrt(self._degrees[1])
        self.drawn.precision[:] = np.diag(1 / variances)
