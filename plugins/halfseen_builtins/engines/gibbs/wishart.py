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
from llvmlite.binding import add_symbol
from numba import types
from numba.extending import get_cython_function_address

from halfseen.plugin import kernel

_RELAX = -0.8
_RIDGE_FLOOR = 1e-5  # of a column's sum of squares: above the rounding of float32 products


def _routine(library: str, name: str, arguments: int) -> types.ExternalFunction:
    """A routine of SciPy's, called by its symbol so that kernels can still be cached."""
    address = get_cython_function_address(f"scipy.linalg.cython_{library}", name)
    add_symbol(f"halfseen_{name}", address)
    return types.ExternalFunction(f"halfseen_{name}", types.void(*[types.uintp] * arguments))


_dpotrf, _dlauum = _routine("lapack", "dpotrf", 5), _routine("lapack", "dlauum", 5)
_dtrtri = _routine("lapack", "dtrtri", 6)
_dtrmm, _dtrsm = _routine("blas", "dtrmm", 11), _routine("blas", "dtrsm", 11)
_dsyrk = _routine("blas", "dsyrk", 10)


class Fortran(NamedTuple):
    """The addresses of LAPACK's arguments. It sees an upper triangle of ours as a lower one."""

    lower: np.uintp
    right: np.uintp
    no: np.uintp
    size: np.uintp
    status: np.uintp
    one: np.uintp
    zero: np.uintp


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


def fortran_arguments(q: int) -> tuple[Fortran, list[np.ndarray]]:
    """The addresses, and the arrays that must live as long as they are used."""
    held = [np.array([ord(letter)], np.uint8) for letter in "LRN"]
    held += [np.array([q], np.int32), np.zeros(1, np.int32), np.ones(1), np.zeros(1)]
    return Fortran(*(np.uintp(array.ctypes.data) for array in held)), held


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
    lower, right, no, size, status, one, _ = at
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
    _dpotrf(lower, size, u, size, status)
    _dtrmm(right, lower, no, no, size, size, one, u, size, t, size)
    used = q
    for j in range(q):
        factor[j, j] = math.sqrt(chi2[1, j])
        for k in range(j + 1, q):
            factor[j, k] = _RELAX * factor[j, k] + math.sqrt(1 - _RELAX**2) * noise[used]
            used += 1
    _dtrsm(right, lower, no, no, size, size, one, u, size, t, size)
    for j in range(q):
        for k in range(q):
            precision[j, k] = factor[j, k]
    _dlauum(lower, size, u, size, status)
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
    lower, _, no, size, status, one, zero = at
    for j in range(len(out)):
        for k in range(len(out)):
            scratch[j, k] = factor[j, k]
    _dtrtri(lower, no, size, scratch.ctypes.data, size, status)
    _dsyrk(lower, no, size, size, one, scratch.ctypes.data, size, zero, out.ctypes.data, size)
    for j in range(len(out)):
        for k in range(j):
            out[j, k] = out[k, j]
