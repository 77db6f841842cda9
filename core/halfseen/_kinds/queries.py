"""Batches of queries, which tests and effective sample sizes answer."""

from collections.abc import Callable

import numpy as np

from halfseen._base.errors import require
from halfseen._kinds.method import Method, as_array, blame

Batch = Callable[[np.ndarray], np.ndarray]
"""Takes an int64 array with a row `(x, y, *S)` of variable numbers for each query, all rows of
one length, and returns one float for each row."""


def per_query(function: Callable[[int, int, tuple[int, ...]], float]) -> Batch:
    """Adapt `function(x, y, S)`, which answers one query, to take a batch."""
    return lambda queries: as_array(
        [function(x, y, tuple(given)) for x, y, *given in queries.tolist()]
    )


def checked_batch(method: Method, batch: Batch, most: float, what: str) -> Batch:
    """`batch`, refusing any answer that is neither NaN nor between 0 and `most`."""
    with blame(method):
        require(callable(batch), f"{batch!r:.40}, not a function of a batch of queries")

    def answer(queries: np.ndarray) -> np.ndarray:
        found = as_array(batch(queries))
        fits = found.shape == (len(queries),) and found.dtype.kind in "fiub"
        if not fits or (found < 0).any() or (found > most).any():
            with blame(method):
                require(fits, f"an answer that is not one {what} for each query; see `per_query`")
                require(False, f"a {what} that is not between 0 and {most:g}")
        return found.astype(float, copy=False)

    return answer
