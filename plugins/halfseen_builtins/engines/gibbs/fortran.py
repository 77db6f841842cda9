"""LAPACK for kernels, which call it by symbol and hand it addresses."""

from typing import NamedTuple

import numpy as np
from llvmlite.binding import add_symbol
from numba import types
from numba.extending import get_cython_function_address


def _routine(library: str, name: str, arguments: int) -> types.ExternalFunction:
    """A routine of SciPy's, called by its symbol so that kernels can still be cached."""
    address = get_cython_function_address(f"scipy.linalg.cython_{library}", name)
    add_symbol(f"halfseen_{name}", address)
    return types.ExternalFunction(f"halfseen_{name}", types.void(*[types.uintp] * arguments))


dpotrf, dlauum = _routine("lapack", "dpotrf", 5), _routine("lapack", "dlauum", 5)
dtrtri = _routine("lapack", "dtrtri", 6)
dtrmm, dtrsm = _routine("blas", "dtrmm", 11), _routine("blas", "dtrsm", 11)
dsyrk = _routine("blas", "dsyrk", 10)


class Fortran(NamedTuple):
    """The addresses of LAPACK's arguments. It sees an upper triangle of ours as a lower one."""

    lower: np.uintp
    right: np.uintp
    no: np.uintp
    size: np.uintp
    status: np.uintp
    one: np.uintp
    zero: np.uintp
    transposed: np.uintp


def fortran_arguments(q: int) -> tuple[Fortran, list[np.ndarray]]:
    """The addresses, and the arrays that must live as long as they are used."""
    held = [np.array([ord(letter)], np.uint8) for letter in "LRN"]
    held += [np.array([q], np.int32), np.zeros(1, np.int32), np.ones(1), np.zeros(1)]
    held.append(np.array([ord("T")], np.uint8))
    return Fortran(*(np.uintp(array.ctypes.data) for array in held)), held
