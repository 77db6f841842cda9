"""One Markov chain: its state and its sweep."""

import numpy as np

from halfseen_builtins.engines.gibbs import latent
from halfseen_builtins.engines.gibbs.designs import row_model
from halfseen_builtins.engines.gibbs.layout import Layout
from halfseen_builtins.engines.gibbs.levels import Levels
from halfseen_builtins.engines.gibbs.nonlinear.sources import Sources
from halfseen_builtins.engines.gibbs.subgroup_questions import regression_without

_SETTLING = 12  # the first sweeps, which belong to the warm-up
_CACHED_CELLS = 2**18  # a latent matrix up to this size is read faster than BLAS could pack it
_BLOCK = 32  # columns that share one matrix product in a larger one


class Chain:
    """A chain over the latent values and their covariance. `prior_df` defaults to q + 1.

    `latent[c]` holds the n current values of matrix column c, in a drifting location and scale;
    a last row holds ones. `levels.codes[j]` are the current levels of variable j, if its level
    acts. `model` says how the rows hang together, and holds the parameters. `sources` draws
    the variables of the layout's terms.
    """

    def __init__(
        self, layout: Layout, rng: np.random.Generator, prior_df: float | None = None
    ) -> None:
        n, q = layout.n, layout.q
        self.layout, self.sweeps = layout, 0
        self._clock = rng.integers(2**63, size=1, dtype=np.uint64)
        self.model = row_model(layout, rng, prior_df)
        self.latent = self.model.latent
        self._block = q if q <= 2 * _BLOCK and q * n <= _CACHED_CELLS else min(_BLOCK, q)
        self._means = np.zeros((self._block, n), np.float32)
        self._work = latent.Work(*np.zeros((5, n + latent.PAD), np.float32))
        self._knots = np.zeros((latent.KNOT_ROWS, latent.KNOTS))
        self.levels = Levels(layout, self.latent, rng)
        self.sources = Sources(layout, self.model, self.levels.codes) if layout.terms else None
        self._bounds = layout.bounds | (self.sources.bounds if self.sources else {})

    def sweep(self) -> None:
        """Redraw every column, then the parameters."""
        model, q = self.model, self.layout.q
        joint = self.sources or model
        if self.sweeps and self.levels.open:
            self.levels.redraw(*model.for_levels(), self.sources)
        weights, sds = joint.conditionals()
        for c, others in self.layout.unlinked.items() if self.sweeps else ():
            weights[c], sds[c] = regression_without(c, others, *joint.natural())
        fixed = weights, sds, self.layout.ranks.cells, self._work, self._knots, self._clock
        for first in range(0, q, self._block):
            last = min(first + self._block, q)
            if self._block < q:
                outside = weights[first:last, :q].copy()
                outside[:, first:last] = 0
                np.matmul(outside, self.latent[:q], out=self._means[: last - first])
            model.add_means(weights, first, self._means[: last - first])
            latent.update_columns(
                self.latent, first, last, self._means, *fixed, self.sweeps < _SETTLING
            )
        if self.sources and self.sweeps:
            self.sources.redraw(self.sweeps)
        for c, (low, high) in self._bounds.items():
            n, draws = self.layout.n, self._work.draws
            draws[:n] = weights[c, :q] @ self.latent[:q] + weights[c, q]
            model.add_means(weights, c, draws[None, :n])
            latent.truncated(draws, sds[c], low, high, np.uint64(n), self._clock)
            self.latent[c] = draws[:n]
        model.update()
        if self.sources:
            self.sources.update()
        self.sweeps += 1
