"""What a speed benchmark is made of. Each module here has `CASES`, a list of `Case`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

Work = Callable[[], Any]


@dataclass(frozen=True)
class Case:
    """`ours` and each of `peers` build the same input, untimed, and return the work to time.

    A peer that is not installed raises ImportError. Where the work is not a fixed count of steps,
    `same` takes our result and a peer's, and says whether they found the same thing.
    """

    name: str
    ours: Callable[[], Work]
    peers: dict[str, Callable[[], Work]]
    same: Callable[[Any, Any], bool] | None = None


def in_r(package: str, code: str, setup: str = "", **arrays: Any) -> Work:
    """The work of running `code` in R, with `package` loaded and the arrays as variables."""
    from rpy2 import robjects

    if not robjects.r(f"isTRUE(suppressMessages(require({package}, quietly = TRUE)))")[0]:
        raise ImportError(f"R package {package}")
    for name, given in arrays.items():
        array = np.asarray(given, dtype=float)
        vector = robjects.FloatVector(array.ravel(order="F"))
        shaped = (
            robjects.r.array(vector, robjects.IntVector(array.shape)) if array.ndim > 1 else vector
        )
        robjects.globalenv[name] = shaped
        robjects.r(f"{name}[is.nan({name})] <- NA")
    robjects.r(f"{setup}\nNULL")
    return robjects.r(f"function() {{ {code} }}")
