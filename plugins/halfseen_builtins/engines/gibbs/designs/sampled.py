"""A survey's rows: the population's model, by a likelihood in which each row counts by its weight.

That likelihood's spread is not the design's. So a draw is the scatter of the current latent values
under one bootstrap of the units within their strata (Rao and Wu, 1988). The draws then vary as the
design and the gaps together make the estimate vary, as in Rubin's rules.
"""

import numpy as np
from scipy.special import ndtri, stdtrit

from halfseen_builtins.engines.gibbs.designs.independent import ROWS, Independent
from halfseen_builtins.engines.gibbs.layout import Layout

_THINNED = 0.9  # the quantile of the weights from which a row is always in the sample


class Sampled(Independent):
    exact = False

    def __init__(self, layout: Layout, rng: np.random.Generator, prior_df: float | None) -> None:
        rows = layout.design.rows
        assert rows is not None
        self._weights = rows.scaled.astype(np.float32)
        super().__init__(layout, rng, prior_df)
        strata, self.freedom = rows.unit_strata, rows.freedom
        counts, order = np.bincount(strata), strata.argsort(kind="stable")
        self._units = order.argsort()[rows.units]  # numbered stratum by stratum
        self._lift = (counts / (counts - 1))[strata][rows.units] * rows.scaled
        self._starts, self._counts = (
            np.repeat(part, counts - 1) for part in (counts.cumsum() - counts, counts)
        )
        self._roots, self._scaled = np.sqrt(self._weights), np.empty_like(self.latent)

    def _shape(self) -> tuple[int, float]:
        return self.layout.q, float(self._weights.sum())

    def _multiply(self) -> None:
        self._scatter(self._roots, self._products)

    def _scatter(self, roots: np.ndarray, out: np.ndarray | None = None) -> np.ndarray:
        np.multiply(self.latent, roots, out=self._scaled)
        return np.asarray(np.dot(self._scaled, self._scaled.T, out=out))

    def draw(self) -> np.ndarray:
        chosen = self._starts + (self.rng.random(len(self._starts)) * self._counts).astype(int)
        weights = np.bincount(chosen, minlength=self.layout.n)[self._units] * self._lift
        products = self._scatter(np.sqrt(weights, dtype=np.float32)).astype(float)
        sums, total, model = products[-1, :-1], max(products[-1, -1], 1e-9), self.covariance
        scatter = (products[:-1, :-1] - np.outer(sums, sums) / total) * (model.rows / total)
        prior = model.prior_df / model.drawn.precision.diagonal()
        return scatter + np.diag(prior + self.layout.padding * scatter.diagonal())

    def inflation(self) -> float:
        """That of Student's t, for a survey with few units."""
        return float(stdtrit(max(self.freedom, 3), 0.975) / ndtri(0.975)) ** 2

    def sample(self) -> np.ndarray:
        """Thinned by weight, since unequal chances would look like curves."""
        bar = np.quantile(self._weights[self._weights > 0], _THINNED)
        kept = np.flatnonzero(self.rng.random(self.layout.n) * bar < self._weights)
        return self.latent[:-1, kept[:: len(kept) // ROWS + 1]].astype(float)
