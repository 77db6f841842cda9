"""The parameters of the latent normal, given the latent values.

With S the centred cross-products, the precision P is Wishart(df + n - 1, (S + diag(lambda))^-1).
The prior's scale lambda_j = chi2(df) / P_jj is drawn too, which makes the prior free of the
columns' arbitrary scales and leaves the correlations' prior as it is (Huang and Wand, 2013).
In Bartlett's form, S + diag(lambda) = U'U and P = T T' with T = U^-1 A, all upper triangular. A's
normal entries are over-relaxed against their last values (Adler, 1981), which nearly halves the
time that a chain takes to forget.
"""

import math
from typing import NamedTuple

import numpy as np

from halfseen.plugin import HalfseenError, kernel
from halfseen_builtins.engines.gibbs import fortran
from halfseen_builtins.engines.gibbs.fortran import Fortran, fortran_arguments

_REFILL = 16  # draws between fresh supplies of random numbers, at most
_RELAX = -0.8
_RIDGE_FLOOR = 1e-5  # of a column's sum of squares: above the rounding of float32 products


class Parameters(NamedTuple):
    """The current draw: T, P, and P times the mean; `centre` and `scale` are the columns' own.

    `weights` (with the intercept last) and `sds` are each column's regression on the others.
    `moments` adds up the correlations of S + diag(lambda) and their squares: they give the
    posterior's moments with less noise than the draws do (Rao-Blackwellisation).
    """

    factor: np.ndarray
    precision: np.ndarray
    natural: np.ndarray
    centre: np.ndarray
    scale: np.ndarray
    weights: np.ndarray
    sds: np.ndarray
    moments: np.ndarray

    @classmethod
    def start(cls, q: int) -> "Parameters":
        weights, sds = np.zeros((q, q + 1), np.float32), np.ones(q, np.float32)
        natural, centre, scale = np.zeros((3, q))
        moments = np.zeros((2, q * (q - 1) // 2))
        return cls(np.eye(q), np.eye(q), natural, centre, scale, weights, sds, moments)


class Covariance:
    """The parameters of q columns, drawn again and again from scatters with `rows` degrees of
    freedom, and one more."""

    def __init__(
        self, q: int, rows: float, rng: np.random.Generator, prior_df: float | None = None
    ) -> None:
        self.prior_df = q + 1 if prior_df is None else prior_df
        self.rows, self.drawn, self._rng = rows, Parameters.start(q), rng
        self.pair_df = self.prior_df + rows + 1 - q  # of the Wishart behind any one correlation
        self._degrees = np.stack((np.full(q, self.prior_df), self.pair_df - 1 + np.arange(q)))
        self.at, self._held = fortran_arguments(q)
        self._supply: list[tuple[np.ndarray, np.ndarray]] = []
        self._started = False

    @property
    def due(self) -> bool:
        """Whether the next draw takes a fresh supply of random numbers, as one in 16 does."""
        return self._started and not self._supply

    def draw(self, products: np.ndarray, padding: np.ndarray) -> None:
        """See `draw_parameters`."""
        if not self._supply:
            q = len(padding)
            count = max(1, min(_REFILL, 2**18 // q**2))
            chi2 = self._rng.chisquare(self._degrees, (count, 2, q))
            noise = self._rng.standard_normal((count, q * (q + 1) // 2))
            self._supply = list(zip(chi2, noise, strict=True))
        if not self._started:
            self._start(products.astype(float))
        if not draw_parameters(products, padding, *self._supply.pop(), self.drawn, self.at):
            raise HalfseenError(
                "The sampler broke down on columns that are exact functions of others. "
                "Leave those out with `drop`, or use the estimator 'kendall'."
            )

    def matrix(self) -> np.ndarray:
        """The current draw of the covariance."""
        scratch, drawn = np.empty((2, *self.drawn.factor.shape))
        covariance(self.drawn.factor, scratch, drawn, self.at)
        return drawn

    def rescale(self, c: int, scale: float) -> None:
        """Follow a column that is multiplied by `scale`."""
        self.drawn.factor[c] /= scale
        self.drawn.precision[c, c] /= scale**2

    def _start(self, products: np.ndarray) -> None:
        """Start where the first over-relaxed draw has nothing to overshoot."""
        sums, n = products[-1, :-1], products[-1, -1]
        scatter = products[:-1, :-1] - np.outer(sums, sums) / n
        variances = np.maximum(scatter.diagonal() / n, 1e-6)
        upper = np.linalg.cholesky(scatter + np.diag(self._degrees[0] * variances), upper=True)
        self.drawn.factor[:] = np.triu(np.linalg.inv(upper)) * np.sqrt(self._degrees[1])
        self.drawn.precision[:] = np.diag(1 / variances)
        self._started = True


@kernel(fast=True, _nrt=False)
def draw_parameters(
    products: np.ndarray,
    padding: np.ndarray,
    chi2: np.ndarray,
    noise: np.ndarray,
    state: Parameters,
    at: Fortran,
) -> bool:
    """Draw the mean and precision; return False if the cross-products have no Cholesky factor.

    `products` are those of the latent columns and a last one of ones. `padding` is the
    share by which each column's sum of squares is raised; see `layout.Layout`.
    """
    factor, precision, natural, centre, scale, weights, sds, moments = state
    q, n = len(factor), np.float64(products[-1, -1])
    lower, right, no, size, status, one, _, _ = at
    for j in range(q):
        centre[j] = products[q, j] / n
    for j in range(q):
        ridge = max(chi2[0, j] / precision[j, j], _RIDGE_FLOOR * products[j, j])
        for k in range(q):
            precision[j, k] = products[j, k] - n * centre[j] * centre[k]
        precision[j, j] += ridge + padding[j] * precision[j, j]
        scale[j] = 1 / math.sqrt(precision[j, j])
    pair = np.uint64(0)
    for j in range(q):
        for k in range(np.uint64(j)):
            r = precision[j, k] * scale[j] * scale[k]
            moments[0, pair + k] += r
            moments[1, pair + k] += r * r
        pair += np.uint64(j)
    u, t = precision.ctypes.data, factor.ctypes.data
    fortran.dpotrf(lower, size, u, size, status)
    fortran.dtrmm(right, lower, no, no, size, size, one, u, size, t, size)
    used = q
    for j in range(q):
        factor[j, j] = math.sqrt(chi2[1, j])
        for k in range(j + 1, q):
            factor[j, k] = _RELAX * factor[j, k] + math.sqrt(1 - _RELAX**2) * noise[used]
            used += 1
    fortran.dtrsm(right, lower, no, no, size, size, one, u, size, t, size)
    for j in range(q):
        for k in range(q):
            precision[j, k] = factor[j, k]
    fortran.dlauum(lower, size, u, size, status)
    check = 0.0
    for j in range(q):
        for k in range(j):
            precision[j, k] = precision[k, j]
        total, variance = 0.0, 1 / precision[j, j]
        for k in range(q):
            total += precision[j, k] * centre[k] + factor[j, k] * noise[k] / math.sqrt(n)
            weights[j, k] = -precision[j, k] * variance
        natural[j], sds[j] = total, math.sqrt(variance)
        weights[j, j], weights[j, q] = 0, total * variance
        check += total
    return math.isfinite(check)


@kernel(_nrt=False)
def covariance(factor: np.ndarray, scratch: np.ndarray, out: np.ndarray, at: Fortran) -> None:
    """Write (T T')^-1 to `out`."""
    lower, _, no, size, status, one, zero, _ = at
    for j in range(len(out)):
        for k in range(len(out)):
            scratch[j, k] = factor[j, k]
    fortran.dtrtri(lower, no, size, scratch.ctypes.data, size, status)
    fortran.dsyrk(
        lower, no, size, size, one, scratch.ctypes.data, size, zero, out.ctypes.data, size
    )
    for j in range(len(out)):
        for k in range(j):
            out[j, k] = out[k, j]
