"""The one way in which hot loops are compiled."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numba
import numpy as np
from numba.core import event
from numpy.typing import ArrayLike

from halfseen._base.progress import say

_REORDERING = {"contract", "reassoc", "nsz", "arcp"}


def kernel(
    function: Any = None, *, fast: bool = False, helper: bool = False, **options: Any
) -> Any:
    """Compile with numba: serial, free of the GIL, and cached on disk where a folder is writable.

    `fast` lets the compiler reorder arithmetic, so that sums vectorise; NaN and infinity keep
    their meaning. `helper` marks a function that only other kernels call, which compiles sooner
    without a Python entry. A cached kernel does not notice a change in another file, so keep a
    kernel and its helpers in one file. Other `options` go to `numba.njit`.
    """
    if function is None:
        return partial(kernel, fast=fast, helper=helper, **options)
    jit: Callable[..., Any] = partial(
        numba.njit,
        nogil=True,
        error_model="numpy",
        fastmath=_REORDERING if fast else False,
        no_cfunc_wrapper=True,
        no_cpython_wrapper=helper,
    )
    try:
        return jit(cache=not helper, **options)(function)
    except RuntimeError:  # no writable cache folder
        return jit(**options)(function)


def plain(array: ArrayLike, dtype: type = float) -> np.ndarray:
    """`array` in C order, writable and of `dtype`: a kernel compiles again for any other kind."""
    given: np.ndarray = np.asarray(array, dtype, "C")
    return given if given.flags.writeable else given.copy()


class _FirstCompilation(event.Listener):
    said = False

    def on_start(self, happening: event.Event) -> None:
        if not self.said and happening.data["dispatcher"].targetoptions.get("nogil"):
            self.said = True
            say("Compiling for this machine. Later runs skip this step.")

    def on_end(self, happening: event.Event) -> None:
        """Nothing to add."""


event.register("numba:compile", _FirstCompilation())
