"""Calling the R functions in the folder `r` through rpy2.

Embedded R is not thread-safe, so one thread of each process owns it and callers queue there.
Only numbers and our own option words cross over, as values: no R code is ever built from text.
"""

import os
import warnings
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from halfseen.plugin import HalfseenError

_INSTALL = """\
  1. R 4.2 or later: `sudo apt install r-base r-base-dev`, or see https://www.r-project.org
  2. rpy2: `pip install "rpy2>=3.5.17,<3.6"`, the extra `oracle` (rpy2 3.6 does not run on R 4.2)
  3. In R: install.packages(c("BiocManager", "sbgcop", "smacof", "norm", "clue", "mclust", "mice"))
     and BiocManager::install("pcalg")
Without R, `halfseen-oracle --replay` compares halfseen with R's recorded answers."""


class NotInstalled(HalfseenError, ImportError):
    """R, rpy2 or an R package is missing."""


class RError(HalfseenError):
    """An R function stopped."""


_THREADS: dict[int, ThreadPoolExecutor] = {}


def _submit(function: str, arguments: dict[str, Any]) -> Future[Any]:
    """Queue a call on R's thread. A forked process inherits no threads, so it starts its own."""
    thread = _THREADS.setdefault(os.getpid(), ThreadPoolExecutor(1, thread_name_prefix="R"))
    return thread.submit(_call, function, arguments)


def call(
    package: str, function: str, advance: Callable[[int], None] | None = None, /, **arguments: Any
) -> Any:
    """Call one of our R functions, which needs `package`, and keep a progress bar alive.

    Arguments are arrays (NaN becomes NA), numbers, words, None or functions of arrays. The
    result is a float array, a float, a word, or a dict of those for a named list.
    """
    version(package)
    task = _submit(function, arguments)
    while advance and wait([task], timeout=0.1).not_done:
        advance(0)
    return task.result()


@cache
def version(package: str) -> str:
    """The installed version of an R package; that of "base" is R's own."""
    found = _submit("version_of", {"package": package}).result()
    if not found:
        how = 'install.packages("BiocManager"); BiocManager::install'
        how = how if package == "pcalg" else "install.packages"
        raise NotInstalled(f'R lacks the package {package}. In R, run: {how}("{package}")')
    return str(found)


@cache
def _start() -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):  # rpy2 would rather have the main thread
            from rpy2 import rinterface

            rinterface.initr()
    except Exception as error:  # rpy2 has no one error for a missing or unsuitable R
        raise NotInstalled(
            f"R could not be started through rpy2 ({error}).\nInstall:\n{_INSTALL}"
        ) from None
    home = rinterface.baseenv["new.env"]()
    for path in sorted((Path(__file__).parent / "r").glob("*.R")):
        rinterface.baseenv["sys.source"](str(path), envir=home)
    return rinterface, home


def _call(function: str, arguments: dict[str, Any]) -> Any:
    r, home = _start()
    raised: list[BaseException] = []
    given = {name: _to_r(r, value, raised) for name, value in arguments.items()}
    outcome = _from_r(r, home["attempt"](home[function], **given))
    if raised:
        raise raised[0]
    if "error" in outcome:
        raise RError(f"R stopped in `{function}`: {outcome['error']}")
    return outcome["value"]


def _to_r(r: Any, value: Any, raised: list[BaseException]) -> Any:
    if value is None:
        return r.NULL
    if isinstance(value, str):
        return r.StrSexpVector([value])
    if callable(value):
        return _callback(r, value, raised)
    array = np.asarray(value, dtype=float)
    vector = r.FloatSexpVector.from_memoryview(array.flatten(order="F").data)
    if array.ndim > 1:
        vector.do_slot_assign("dim", r.IntSexpVector(array.shape))
    return vector


def _callback(r: Any, function: Callable[..., Any], raised: list[BaseException]) -> Any:
    """An exception cannot pass through R: it is kept in `raised`, and R gets no numbers."""

    def guarded(*arguments: Any) -> Any:
        try:
            return _to_r(r, function(*(_from_r(r, a) for a in arguments)), raised)
        except BaseException as error:
            raised.append(error)
            return r.FloatSexpVector([])

    return r.rternalize(guarded)


def _from_r(r: Any, value: Any) -> Any:
    if isinstance(value, r.ListSexpVector):
        return {name: _from_r(r, item) for name, item in zip(value.names, value, strict=True)}
    if isinstance(value, r.StrSexpVector):
        return str(value[0])
    flat = np.array(value.memoryview(), dtype=float).flatten(order="F")
    if "dim" in value.list_attrs():
        return np.ascontiguousarray(flat.reshape(tuple(value.do_slot("dim")), order="F"))
    return float(flat[0]) if len(flat) == 1 else flat
