"""Rows in waves: z = u + T x + e as in groups, and e_t = A e_t-1 + N(0, Omega).

The matrix is the covariance of e_t and e_t-1, centred within groups and then freed of the bias that
centring causes. A row with no wave before it has e ~ N(0, Sigma).

Neighbours in time are not independent, and the draws of a column need them to be. So each step
from e_t-1 to e_t gets an auxiliary y = F e_t + G e_t-1 + N(0, I), with F'G = Omega^-1 A. That
cancels their product in the joint density. The first and last rows of a run get one more, so that
given the y all rows are independent with one precision K.
"""

import numpy as np

from halfseen_builtins.engines.gibbs.designs import nickell
from halfseen_builtins.engines.gibbs.designs.grouped import Grouped, centre
from halfseen_builtins.engines.gibbs.designs.independent import ROWS
from halfseen_builtins.engines.gibbs.designs.intercepts import Noise
from halfseen_builtins.engines.gibbs.layout import Layout


class Lagged(Grouped):
    exact = False

    def __init__(self, layout: Layout, rng: np.random.Generator, prior_df: float | None) -> None:
        assert layout.design.rows is not None
        q, linked = layout.q, layout.design.rows.previous >= 0
        self._linked, self._firsts = linked.astype(np.float32), np.flatnonzero(~linked)
        self._lasts = np.flatnonzero(~np.r_[linked[1:], False])
        super().__init__(layout, rng, None if prior_df is None else prior_df + q)
        self._shares = nickell.coefficients(self._rows) / self.covariance.rows
        self._a, self._omega, self._roots = np.zeros((q, q)), np.eye(q), (np.eye(q), np.eye(q))
        self._joint, self._padding = np.zeros_like(self._centred), np.tile(layout.padding, 2)
        self._noise, self._coupled = Noise(q * layout.n, rng), np.eye(q)
        self._levels = np.zeros((q, layout.n), np.float32)
        self._first_of = np.flatnonzero(np.isin(self._firsts, self._bounds))
        self._first_precision = np.eye(q)

    def _counts(self) -> np.ndarray:
        steps = np.add.reduceat(self._linked.astype(int), self._bounds[:-1])
        return np.c_[self._sizes - steps, steps]

    def _shape(self) -> tuple[int, float]:
        freedom = np.maximum(self._counted[:, 1] - 1, 0).sum() - len(self._trend)
        return 2 * self.layout.q, max(int(freedom), 2) + 1

    def update(self) -> None:
        super().update()
        self._levels[:] = self._means

    def _root(self) -> np.ndarray:
        return self._roots[0]

    def _draw_parameters(self, values: np.ndarray) -> None:
        q = self.layout.q
        self._joint[:q], self._joint[q:, 1:] = values, values[:, :-1]
        centre(self._joint, self._bounds, self._linked, self._centred, self._sums)
        self._draw_covariance(self._padding)
        joint = self.covariance.matrix()
        plain, lags = nickell.regression(joint), joint[q:, q:]
        self._a, self._omega = nickell.step(plain, lags, self._a, self._omega, self._shares)
        a, lower = self._a, np.linalg.cholesky(self._omega)
        self._roots = np.linalg.inv(lower).T, lower
        later, rest = self._root() @ self._root().T, np.eye(q) - a
        self._first_precision = first = np.linalg.inv(self._omega + a @ (lags + self._omega) @ a.T / 1.5)
        firsts = np.add.reduceat(values[:, self._firsts], self._first_of, axis=1)
        pulls = firsts.T @ first + (self._sums[:q] - a @ self._sums[q:]).T @ (later @ rest)
        self._intercepts.draw(np.array([first, rest.T @ later @ rest]), pulls, self._variances)

    def _innovations(self) -> np.ndarray:
        """Each row's mean given the wave before, left in `_means`."""
        own = self.latent[: self.layout.q, :-1] - self._levels[:, :-1]
        self._means[:] = self._levels
        self._means[:, 1:] += self._a.astype(np.float32) @ own * self._linked[1:]
        return self._means

    def for_levels(self) -> tuple[np.ndarray, np.ndarray | None]:
        self._innovations()
        return super().for_levels()

    def natural(self) -> tuple[np.ndarray, np.ndarray]:
        return self._coupled, np.zeros(self.layout.q)

    def conditionals(self) -> tuple[np.ndarray, np.ndarray, np.ndarray | None]:
        (q, n), (root, lower) = self._levels.shape, self._roots
        whitened = root.T @ self._a
        balance = max(float(np.linalg.norm(whitened @ lower)) / q**0.5, 0.01)
        f, g = root.T * balance**0.5, whitened / balance**0.5
        at_first = (1 + balance) * root @ root.T - self._first_precision
        self._coupled = precision = (1 + balance) * (root @ root.T + g.T @ g)
        inverse, own = np.linalg.inv(precision), self.latent[:q] - self._levels
        y = f.astype(np.float32) @ own[:, 1:] + g.astype(np.float32) @ own[:, :-1]
        y += self._noise(q, n - 1)
        y *= self._linked[1:]
        means = self._levels.copy()
        means[:, 1:] += (inverse @ f.T).astype(np.float32) @ y
        means[:, :-1] += (inverse @ g.T).astype(np.float32) @ y
        ends = (self._firsts, np.linalg.cholesky(at_first).T), (self._lasts, g * (1 + balance) ** 0.5)
        for rows, factor in ends:
            y = factor.astype(np.float32) @ own[:, rows] + self._noise(q, len(rows))
            means[:, rows] += (inverse @ factor.T).astype(np.float32) @ y
        weights, diagonal = np.zeros((q, q + 1), np.float32), precision.diagonal()
        weights[:, :q] = np.eye(q) - precision / diagonal[:, None]
        return weights, (diagonal**-0.5).astype(np.float32), means

    def corrected(self, matrices: np.ndarray) -> np.ndarray:
        return nickell.corrected(matrices, self._shares)

    def sample(self) -> np.ndarray:
        rows = np.flatnonzero(self._linked)[:: -(-self.layout.n // ROWS)]
        return (self.latent[: self.layout.q] - self._innovations())[:, rows].astype(float)

    def _move(self, c: int, centre: float, scale: float) -> None:
        super()._move(c, centre, scale)
        self.covariance.rescale(self.layout.q + c, scale)
        self._a[c] *= scale
        self._a[:, c] /= scale
        self._omega[c] *= scale
        self._omega[:, c] *= scale
