"""Rows in waves: z = u + T x + e as in groups, and e_t = A e_t-1 + N(0, Omega).

The chain draws A and Omega given the levels u. A row with no wave before it has the covariance of
any e_t. The estimate leans on neither: it is the covariance of z_t and z_t-1 centred within groups,
which `nickell` then frees of the bias that centring causes.

Neighbours in time are not independent, and the draws of a column need them to be. So each step
from e_t-1 to e_t gets an auxiliary y = F e_t + G e_t-1 + N(0, I), with F'G = Omega^-1 A. That
cancels their product in the joint density. The first and last rows of a run get one more, so that
given the y all rows are independent with one precision K.
"""

import numpy as np
from scipy.linalg import lapack

from halfseen.plugin import kernel
from halfseen_builtins.engines.gibbs.designs import nickell
from halfseen_builtins.engines.gibbs.designs.grouped import Grouped, add_up, spread
from halfseen_builtins.engines.gibbs.designs.independent import ROWS
from halfseen_builtins.engines.gibbs.designs.intercepts import Noise
from halfseen_builtins.engines.gibbs.layout import Layout
from halfseen_builtins.engines.gibbs.wishart import Covariance

_LONG = 32  # waves


class Lagged(Grouped):
    exact = False

    def __init__(self, layout: Layout, rng: np.random.Generator, prior_df: float | None) -> None:
        assert layout.design.rows is not None
        q, linked = layout.q, layout.design.rows.previous >= 0
        self._linked, self._firsts = linked.astype(np.float32), np.flatnonzero(~linked)
        super().__init__(layout, rng, None if prior_df is None else prior_df + q)
        self._shares = nickell.coefficients(self._rows, self._fitting) / self.covariance.rows
        self._process = Covariance(2 * q, linked.sum() + 1, rng)  # of the lags, then the present
        self._given = np.zeros_like(self._products)
        self._given[-1, -1], self._padding = self._process.rows, np.tile(layout.padding, 2)
        self._noise, self._first_precision = Noise(q * layout.n, rng), np.eye(q)
        self._work = np.zeros((3 * q, layout.n), np.float32)  # u + T x, then two slots
        self._own, self._pair_sums = self._work[:q].copy(), np.tile(self._sums, 2)
        self._steps = self._counted[:, 1:].astype(np.float32)
        self._coupled, self._mixing = np.eye(q), np.eye(q, 3 * q, dtype=np.float32)
        self._swapped = np.ix_(*[np.roll(np.arange(2 * q), q)] * 2)

    def _counts(self) -> np.ndarray:
        steps = np.add.reduceat(self._linked.astype(int), self._bounds[:-1])
        return np.c_[self._sizes - steps, steps]

    def _shape(self) -> tuple[int, float]:
        freedom = np.maximum(self._counted[:, 1] - 1, 0).sum() - len(self._trend)
        return 2 * self.layout.q, max(int(freedom), 2) + 1

    def _root(self) -> np.ndarray:
        return self._process.drawn.factor[self.layout.q :, self.layout.q :]

    def _whitened(self) -> np.ndarray:
        """R'A, for the root R."""
        return -self._process.drawn.factor[: self.layout.q, self.layout.q :].T

    def _draw_parameters(self) -> None:
        q, levels, steps = self.layout.q, self._intercepts.values, self._steps
        own, pairs, sums = self._own, self._work[q:], self._pair_sums
        np.matmul(self._slopes, self._trend, out=own)
        spread(levels.T.copy(), self._groups, own)
        _pair(self.latent, own, self._linked, pairs)
        add_up(pairs, self._bounds, sums)
        add_up(own, self._bounds, self._sums)
        scatter = pairs @ pairs.T + 1e-4 * np.eye(2 * q, dtype=np.float32)
        self._products[:-1, :-1] = scatter - sums.T @ (sums / np.maximum(steps, 1))
        self._given[:-1, :-1] = scatter[self._swapped]
        self.covariance.draw(self._products, self._padding)
        self._process.draw(self._given, self._padding)
        self._draw_levels(self._sums - sums[:, :q], sums)

    def _draw_levels(self, firsts: np.ndarray, sums: np.ndarray) -> None:
        """From each group's sums of e: over its first rows, and over its pairs."""
        q, precision, levels = self.layout.q, self._process.drawn.precision, self._intercepts.values
        solved = lapack.dposv(precision[:q, :q], precision[:q, q:])[1]
        self._first_precision = first = precision[q:, q:] - precision[q:, :q] @ solved
        root, whitened = self._root(), self._whitened()
        rest = root.T - whitened
        later = rest.T @ rest
        pulls = (firsts + levels * self._counted[:, :1]) @ first + (levels * self._steps) @ later
        pulls += sums @ (np.concatenate((root, -whitened.T)) @ rest)
        self._intercepts.draw(np.array([first, later]), pulls, self._variances)

    def expected(self) -> np.ndarray:
        """Each row's mean given the wave before."""
        means = super().expected()
        slopes = lapack.dtrtrs(self._root(), self._whitened(), trans=1)[0].astype(np.float32)
        means[:, 1:] += slopes @ (self.latent[: self.layout.q] - means)[:, :-1] * self._linked[1:]
        return means

    def natural(self) -> tuple[np.ndarray, np.ndarray]:
        return self._coupled, np.zeros(self.layout.q)

    def conditionals(self) -> tuple[np.ndarray, np.ndarray]:
        """With F = sqrt(b) R' and G = R'A / sqrt(b), K is (1 + b) (R R' + G'G). It is least for a
        b of about the size of A."""
        q, root, whitened = self.layout.q, self._root(), self._whitened()
        b = max(float((whitened * whitened).sum() / (root * root).sum()) ** 0.5, 0.02)
        both, inner = np.concatenate((root.T * b**0.5, whitened / b**0.5)), root @ root.T
        self._coupled = precision = (1 + b) * (inner + both[q:].T @ both[q:])
        self._mixing[:, q:] = lapack.dposv(precision, both.T)[1]
        at_first = lapack.dpotrf((1 + b) * inner - self._first_precision)[0]
        self._draw_auxiliaries(both.astype(np.float32), at_first.astype(np.float32), b)
        weights, diagonal = np.zeros((q, q + 1), np.float32), precision.diagonal()
        weights[:, :q] = self._eye - precision / diagonal[:, None]
        return weights, (diagonal**-0.5).astype(np.float32)

    def _draw_auxiliaries(self, both: np.ndarray, at_first: np.ndarray, b: float) -> None:
        """Leave in a row's slots the y that F' and G' take to its precision times its mean."""
        (q, n), levels, slots = self._own.shape, *np.split(self._work, [self.layout.q])
        np.matmul(self._slopes, self._trend, out=levels)
        spread(self._intercepts.values.T.copy(), self._groups, levels)
        np.subtract(self.latent[:q], levels, out=self._own)
        np.matmul(both, self._own, out=slots)
        _join(slots, self._noise(q, n), self._linked, np.float32((1 + b) ** 0.5))
        y = at_first @ self._own.take(self._firsts, axis=1) + self._noise(q, len(self._firsts))
        slots[:q, self._firsts] = lapack.strtrs(both[:q].T, at_first.T)[0] @ y

    def add_means(self, weights: np.ndarray, first: int, out: np.ndarray) -> None:
        own = slice(first, first + len(out))
        out += (self._eye[own] - weights[own, :-1]) @ self._mixing @ self._work

    def corrected(self, matrices: np.ndarray) -> np.ndarray:
        return nickell.corrected(matrices, self._shares)

    def inflation(self) -> float:
        """A long series may remember more than its last wave. Bartlett's formula then gives the
        variance of a slope on a lag, from the autocorrelations of the lag and of the residual."""
        reach, values = int(self._sizes.mean() ** 0.5 * 1.5), self.latent[: self.layout.q]
        if self._sizes.mean() < _LONG:
            return 1.0
        own, left = values - super().expected(), (values - self.expected()) * self._linked
        of_own, of_left = (
            np.array([np.vecdot(z[:, k:], z[:, :-k]) for k in range(1, reach + 1)])
            / np.vecdot(z, z)
            for z in (own, left)
        )
        return max(1.0, float(np.quantile(1 + 2 * of_left.T @ of_own, 0.9)))

    def sample(self) -> np.ndarray:
        rows = np.flatnonzero(self._linked)[:: -(-self.layout.n // ROWS)]
        return (self.latent[: self.layout.q] - self.expected())[:, rows].astype(float)

    def _move(self, c: int, centre: float, scale: float) -> None:
        super()._move(c, centre, scale)
        self.covariance.rescale(self.layout.q + c, scale)
        for column in (c, self.layout.q + c):
            self._process.rescale(column, scale)


@kernel(_nrt=False)
def _pair(latent: np.ndarray, own: np.ndarray, linked: np.ndarray, pairs: np.ndarray) -> None:
    """Turn the means in `own` into e; then stack e on its lag, in the rows that have one."""
    q, n = own.shape
    for c in range(q):
        values, e, now, before = latent[c], own[c], pairs[c], pairs[q + c]
        for i in range(n):
            e[i] = values[i] - e[i]
            now[i] = e[i] * linked[i]
        before[0], before, linked_on = 0, before[1:], linked[1:]
        for i in range(n - 1):
            before[i] = e[i] * linked_on[i]


@kernel(_nrt=False)
def _join(slots: np.ndarray, noise: np.ndarray, linked: np.ndarray, lift: np.float32) -> None:
    """From F e and G e to each step's y, in both of its rows. A run's last row gets its own."""
    q, n = noise.shape
    for c in range(q):
        later, earlier, random, linked_on = slots[c, 1:], slots[q + c], noise[c], linked[1:]
        for i in range(n - 1):
            y, alone = later[i] + earlier[i] + random[i], lift * (lift * earlier[i] + random[i])
            later[i], earlier[i] = y, y if linked_on[i] else alone
        earlier[n - 1] = lift * (lift * earlier[n - 1] + random[n - 1])
