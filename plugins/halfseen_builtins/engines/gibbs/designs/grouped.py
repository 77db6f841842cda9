"""Rows in groups: z = u + T x + e, with the group's levels u, a trend in time, and e ~ N(0, Sigma).

Sigma is drawn from the scatter of the rows around their own group's mean, so nothing that differs
between groups reaches it. The levels are drawn only to give the gaps and ties their means.
"""

import numpy as np
from scipy.linalg import lapack

from halfseen.plugin import Rows, kernel, plain
from halfseen_builtins.engines.gibbs.designs.independent import ROWS, Independent
from halfseen_builtins.engines.gibbs.designs.intercepts import Intercepts
from halfseen_builtins.engines.gibbs.layout import Layout

_LEAST = 1e-5  # added to a variance within groups, which rounding might otherwise take below 0
_GLANCE = 2000  # rows that show a column's location and scale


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
        self._groups = np.repeat(np.arange(len(self._sizes), dtype=np.uint32), self._sizes)
        self._trend, self._fitting = _orthonormal(rows)
        self._counted, self._eye = self._counts(), np.eye(q, dtype=np.float32)
        super().__init__(layout, rng, prior_df)
        own = None if rows.covariates is None else rows.covariates[rows.groups[self._bounds[:-1]]]
        self._intercepts = Intercepts(q, self._counted, own, rng)
        self._sums = np.zeros((len(self._sizes), q), np.float32)
        self._trend_sums = np.add.reduceat(self._trend, self._bounds[:-1], axis=1).T
        self._variances, self._slopes = np.ones(q), np.zeros((q, len(self._trend)), np.float32)
        self._products[-1, -1] = self.covariance.rows
        add_up(self.latent[:q], self._bounds, self._sums)
        self._intercepts.values[:] = self._sums / self._sizes[:, None]

    def _counts(self) -> np.ndarray:
        """See `Intercepts`."""
        return self._sizes[:, None]

    def _shape(self) -> tuple[int, float]:
        return self.layout.q, max(self.layout.n - len(self._sizes) - len(self._trend), 2) + 1

    def _height(self) -> int:
        gaps = any(len(variable.gaps) for variable in self.layout.levels.values())
        return self.layout.q * (1 + gaps) + 1

    def update(self) -> None:
        if self.covariance.due:
            self._undo_drift()
        if len(self._trend):
            self._slopes = self.latent[: self.layout.q] @ self._fitting
        self._draw_parameters()
        if len(self._trend):
            noise = self.rng.standard_normal(self._slopes.shape)
            self._slopes += lapack.dtrtrs(self._root(), noise, trans=1)[0]

    def _root(self) -> np.ndarray:
        """The upper triangular R, where R R' is the precision of a row's own part."""
        return self.covariance.drawn.factor

    def _draw_parameters(self) -> None:
        values, sums = self.latent[: self.layout.q], self._sums
        add_up(values, self._bounds, sums)
        scatter = values @ values.T - sums.T @ (sums / self._sizes[:, None].astype(np.float32))
        if len(self._trend):
            scatter -= self._slopes @ self._slopes.T
            sums -= self._trend_sums @ self._slopes.T
        self._products[:-1, :-1] = scatter + self._eye * np.float32(_LEAST * self.layout.n)
        self.covariance.draw(self._products, self.layout.padding)
        precision = self.covariance.drawn.precision
        self._intercepts.draw(precision[None], sums @ precision, self._variances)

    def natural(self) -> tuple[np.ndarray, np.ndarray]:
        return self.covariance.drawn.precision, np.zeros(self.layout.q)

    def conditionals(self) -> tuple[np.ndarray, np.ndarray]:
        self.covariance.drawn.weights[:, -1] = 0
        return super().conditionals()

    def add_means(self, weights: np.ndarray, first: int, out: np.ndarray) -> None:
        own = slice(first, first + len(out))
        self._add_levels(self._eye[own] - weights[own, :-1], out)

    def _add_levels(self, mixing: np.ndarray, out: np.ndarray) -> np.ndarray:
        """Add `mixing` times each row's u + T x."""
        spread(mixing @ self._intercepts.values.T, self._groups, out)
        if len(self._trend):
            out += mixing @ self._slopes @ self._trend
        return out

    def expected(self) -> np.ndarray:
        return self._add_levels(self._eye, np.zeros((self.layout.q, self.layout.n), np.float32))

    def for_levels(self) -> tuple[np.ndarray, np.ndarray | None]:
        self.latent[self.layout.q : -1], precision = self.expected(), self._root() @ self._root().T
        return np.concatenate((precision, -precision, 0 * precision[:, :1]), axis=1), None

    def sample(self) -> np.ndarray:
        own = self.latent[: self.layout.q] - self.expected()
        return own[:, :: -(-self.layout.n // ROWS)].astype(float)

    def _standardising(self) -> tuple[np.ndarray, np.ndarray]:
        values = self.latent[: self.layout.q, :: -(-self.layout.n // _GLANCE)]
        self._variances = values.var(axis=1).clip(1e-2).astype(float)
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


@kernel(_nrt=False)
def add_up(values: np.ndarray, bounds: np.ndarray, sums: np.ndarray) -> None:
    """Each group's sum of each row of `values`. Groups are short, so four go at a time."""
    last = len(values) - 1
    for a in range(0, len(values), 4):
        b, c, d = min(a + 1, last), min(a + 2, last), min(a + 3, last)
        for g in range(len(bounds) - 1):
            of_a = of_b = of_c = of_d = np.float32(0)
            for i in range(np.uint64(bounds[g]), np.uint64(bounds[g + 1])):
                of_a, of_b = of_a + values[a, i], of_b + values[b, i]
                of_c, of_d = of_c + values[c, i], of_d + values[d, i]
            sums[g, a], sums[g, b], sums[g, c], sums[g, d] = of_a, of_b, of_c, of_d


@kernel(_nrt=False)
def spread(levels: np.ndarray, groups: np.ndarray, out: np.ndarray) -> None:
    """Add to each row its group's levels."""
    for c in range(len(out)):
        row, own = out[c], levels[c]
        for i in range(len(groups)):
            row[i] += own[groups[i]]
