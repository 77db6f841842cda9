"""Rows in groups: z = u + T x + e, with the group's levels u, a trend in time, and e ~ N(0, Sigma).

Sigma is drawn from the scatter of the rows around their own group's mean, so nothing that differs
between groups reaches it. The levels are drawn only to give the gaps and ties their means.
"""

import numpy as np

from halfseen.plugin import Rows, kernel, plain
from halfseen_builtins.engines.gibbs.designs.independent import ROWS, Independent
from halfseen_builtins.engines.gibbs.designs.intercepts import Intercepts
from halfseen_builtins.engines.gibbs.layout import Layout


def nested_order(rows: Rows) -> np.ndarray:
    """The order that the rows must come in: by group and wave, with groups of a size together."""
    steps = np.bincount(rows.groups, rows.previous >= 0)
    waves = () if rows.waves is None else (rows.waves,)
    return np.lexsort((*waves, rows.groups, steps[rows.groups], rows.counts[rows.groups]))


class Grouped(Independent):
    """Where a level acts and has gaps, `latent` also has the rows' means, after its q columns."""

    def __init__(self, layout: Layout, rng: np.random.Generator, prior_df: float | None) -> None:
        assert layout.design.rows is not None
        self._rows = rows = layout.design.rows
        self._bounds = np.flatnonzero(np.r_[True, np.diff(rows.groups) != 0, True])
        self._sizes, q = np.diff(self._bounds), layout.q
        self._trend, self._fitting = _orthonormal(rows)
        self._counted = self._counts()
        super().__init__(layout, rng, prior_df)
        own = None if rows.covariates is None else rows.covariates[rows.groups[self._bounds[:-1]]]
        self._intercepts = Intercepts(q, self._counted, own, rng)
        self._means = self.latent[q:-1] if len(self.latent) > q + 1 else np.zeros_like(self.latent[:q])
        self._centred = np.zeros((len(self._products) - 1, layout.n), np.float32)
        self._sums = np.zeros((len(self._centred), len(self._sizes)))
        self._products[-1, -1], self._started = self.covariance.rows, False
        self._variances, self._slopes = np.ones(q), np.zeros((q, len(self._trend)), np.float32)

    def _counts(self) -> np.ndarray:
        return self._sizes[:, None]

    def _shape(self) -> tuple[int, float]:
        return self.layout.q, max(self.layout.n - len(self._sizes) - len(self._trend), 2) + 1

    def _height(self) -> int:
        gaps = any(len(variable.gaps) for variable in self.layout.levels.values())
        return self.layout.q * (1 + gaps) + 1

    def update(self) -> None:
        if self.covariance.due:
            self._undo_drift()
        values = self.latent[: self.layout.q]
        if len(self._trend):
            self._slopes = values @ self._fitting
            values = values - self._slopes @ self._trend
        if not self._started:
            sums = np.add.reduceat(values, self._bounds[:-1], axis=1)
            self._intercepts.values[:], self._started = (sums / self._sizes).T, True
        self._draw_parameters(values)
        spread(self._intercepts.values, self._bounds, self._means)
        if len(self._trend):
            noise = self.rng.standard_normal(self._slopes.shape)
            self._slopes += np.linalg.solve(self._root().T, noise)
            self._means += self._slopes @ self._trend

    def _root(self) -> np.ndarray:
        """R, where R R' is the precision of a row's own part."""
        return self.covariance.drawn.factor

    def _draw_parameters(self, values: np.ndarray) -> None:
        centre(values, self._bounds, self.latent[-1], self._centred, self._sums)
        self._draw_covariance(self.layout.padding)
        precision = self.covariance.drawn.precision
        self._intercepts.draw(precision[None], self._sums.T @ precision, self._variances)

    def _draw_covariance(self, padding: np.ndarray) -> None:
        self._products[:-1, :-1] = self._centred @ self._centred.T
        self._products.flat[: -1 : len(self._products) + 1] += 1e-4  # a column may hardly vary
        self.covariance.draw(self._products, padding)

    def natural(self) -> tuple[np.ndarray, np.ndarray]:
        return self.covariance.drawn.precision, np.zeros(self.layout.q)

    def conditionals(self) -> tuple[np.ndarray, np.ndarray, np.ndarray | None]:
        self.covariance.drawn.weights[:, -1] = 0
        return self.covariance.drawn.weights, self.covariance.drawn.sds, self._means

    def for_levels(self) -> tuple[np.ndarray, np.ndarray | None]:
        precision = self._root() @ self._root().T
        return np.c_[precision, -precision, np.zeros(len(precision))], None

    def sample(self) -> np.ndarray:
        step = -(-self.layout.n // ROWS)
        return (self.latent[: self.layout.q, ::step] - self._means[:, ::step]).astype(float)

    def _standardising(self) -> tuple[np.ndarray, np.ndarray]:
        values = self.latent[: self.layout.q]
        self._variances = values.var(axis=1).clip(1e-4).astype(float)
        return values.mean(axis=1), self._variances**-0.5

    def _move(self, c: int, centre: float, scale: float) -> None:
        super()._move(c, centre, scale)
        self._intercepts.move(c, centre, scale)
        self._variances[c] = 1


def _orthonormal(rows: Rows) -> tuple[np.ndarray, np.ndarray]:
    """The trend's columns as rows, and the same within groups, where they are orthonormal."""
    within = rows.centred(rows.trend)
    values, vectors = np.linalg.eigh(within.T @ within)
    kept = values > 1e-6 * values.max(initial=1)
    mixing = vectors[:, kept] / np.sqrt(values[kept])
    trend = (rows.trend - rows.trend.mean(axis=0)) @ mixing
    return plain(trend.T, np.float32), plain(within @ mixing, np.float32)


@kernel(fast=True, _nrt=False)
def centre(
    values: np.ndarray, bounds: np.ndarray, counted: np.ndarray, out: np.ndarray, sums: np.ndarray
) -> None:
    """Each group's sums of the cells that are `counted`, and those cells less their mean; 0 for the
    others."""
    for c in range(len(values)):
        row, centred = values[c], out[c]
        for g in range(len(bounds) - 1):
            start, stop, total, count = np.uint64(bounds[g]), np.uint64(bounds[g + 1]), np.float32(0), np.float32(0)
            for i in range(start, stop):
                total, count = total + row[i] * counted[i], count + counted[i]
            sums[c, g], mean = total, total / max(count, np.float32(1))
            for i in range(start, stop):
                centred[i] = (row[i] - mean) * counted[i]


@kernel(_nrt=False)
def spread(levels: np.ndarray, bounds: np.ndarray, out: np.ndarray) -> None:
    """Give each row its group's levels."""
    for c in range(len(out)):
        row = out[c]
        for g in range(len(bounds) - 1):
            level = levels[g, c]
            for i in range(np.uint64(bounds[g]), np.uint64(bounds[g + 1])):
                row[i] = level
