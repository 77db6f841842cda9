"""Each group's levels u, which are N(B w, Sigma_B) given the group's constant columns w."""

import numpy as np

from halfseen.plugin import kernel
from halfseen_builtins.engines.gibbs import fortran, latent
from halfseen_builtins.engines.gibbs.fortran import Fortran, fortran_arguments
from halfseen_builtins.engines.gibbs.wishart import Covariance

_FEWEST = 5  # groups; the levels of fewer get a fixed, wide prior
_FLOOR = 0.5  # times a column's variance, over the rows of a group: keeps Sigma_B off 0


class Noise:
    """Standard normal values in a buffer that the next call overwrites."""

    def __init__(self, most: int, rng: np.random.Generator) -> None:
        self._buffer = np.empty(most + latent.PAD, np.float32)
        self._clock = rng.integers(2**63, size=1, dtype=np.uint64)

    def __call__(self, rows: int, columns: int) -> np.ndarray:
        latent.normals(self._buffer[: rows * columns + latent.PAD], self._clock)
        return self._buffer[: rows * columns].reshape(rows, columns)


class Intercepts:
    """`values` has a row of q levels for each group.

    The precision that a group's rows give its levels is a sum of a few matrices, each taken as
    often as its row of `counts` says. Groups with the same counts should be neighbours, since they
    share a Cholesky factor.
    """

    def __init__(
        self, q: int, counts: np.ndarray, covariates: np.ndarray | None, rng: np.random.Generator
    ) -> None:
        groups, self._counts, self._q = len(counts), counts.astype(float), q
        given = np.zeros((groups, 0)) if covariates is None else covariates
        given = given[:, np.ptp(given, axis=0) > 0]
        self._joint = np.c_[np.zeros((groups, q)), given, np.ones(groups)].astype(np.float32)
        self.values, size = self._joint[:, :q], q + given.shape[1]
        self._prior = Covariance(size, groups, rng) if groups >= _FEWEST else None
        self._padding, self._noise = np.zeros(size), Noise(groups * q, rng)
        self._runs = np.flatnonzero(np.r_[True, (counts[1:] != counts[:-1]).any(axis=1), True])
        self._floor = _FLOOR * groups / counts.sum()
        self._at, self._held = fortran_arguments(q)
        self._scratch = np.empty((q, q)), np.zeros(1, np.int32)

    def draw(self, precisions: np.ndarray, pulls: np.ndarray, variances: np.ndarray) -> None:
        """`pulls` is what each group's rows add to its precision times its mean; it is used up.
        `variances` are those of the columns."""
        q = self._q
        if self._prior is None:
            prior = np.diag(0.25 / variances)
            pulls += self.values.mean(axis=0) @ prior
        else:
            products = self._joint.T @ self._joint
            products.flat[: q * (len(products) + 1) : len(products) + 1] += self._floor * variances
            self._prior.draw(products, self._padding)
            precision, natural = self._prior.drawn.precision[:q], self._prior.drawn.natural[:q]
            prior = precision[:, :q].copy()
            pulls += natural - self._joint[:, q:-1] @ precision[:, q:].T
        noise = self._noise(*pulls.shape)
        _solve(prior, precisions, self._counts, self._runs, pulls, noise, *self._scratch, self._at)
        self.values[:] = pulls

    def move(self, c: int, centre: float, scale: float) -> None:
        self.values[:, c] = (self.values[:, c] - centre) * scale
        if self._prior is not None:
            self._prior.rescale(c, scale)


@kernel(_nrt=False)
def _solve(
    prior: np.ndarray, precisions: np.ndarray, counts: np.ndarray, runs: np.ndarray,
    pulls: np.ndarray, noise: np.ndarray, factor: np.ndarray, width: np.ndarray, at: Fortran,
) -> None:  # fmt: skip
    """Replace each row b of `pulls` by a draw from N(P^-1 b, P^-1), for its group's precision P."""
    lower, _, no, size, status, one, _, transposed = at
    q, f, m = len(factor), factor.ctypes.data, width.ctypes.data
    for run in range(len(runs) - 1):
        start, stop = runs[run], runs[run + 1]
        for a in range(q):
            for b in range(q):
                factor[a, b] = prior[a, b]
                for k in range(len(precisions)):
                    factor[a, b] += counts[start, k] * precisions[k, a, b]
        width[0], rows = stop - start, pulls[start:].ctypes.data
        fortran.dpotrf(lower, size, f, size, status)
        fortran.dtrsm(lower, lower, no, no, size, m, one, f, size, rows, size)  # L is also "left"
        for g in range(start, stop):
            for a in range(q):
                pulls[g, a] += noise[g, a]
        fortran.dtrsm(lower, lower, transposed, no, size, m, one, f, size, rows, size)
