"""What a speed benchmark is made of. Each module here has `CASES`, a list of `Case`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

Work = Callable[[], Any]
R_LIMIT = 45  # seconds after which R is stopped, so that its time is a lower bound


@dataclass(frozen=True)
class Case:
    """`ours` and each of `peers` build the same input, untimed, and return the work to time.

    A peer that is not installed raises ImportError. `target` is the ratio to reach against the
    fastest peer.
    """

    name: str
    target: float
    ours: Callable[[], Work]
    peers: dict[str, Callable[[], Work]]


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
    return robjects.r(f"""function() {{
        setTimeLimit(elapsed = {R_LIMIT})
        tryCatch({{ {code} }}, error = function(e) if (!grepl("time limit", e$message)) stop(e))
        setTimeLimit()
    }}""")
