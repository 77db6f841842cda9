"""The order search from Gaussian rows, at the peer's penalty and number of restarts.

benchmarks/accuracy/order_bic.py compares the scores that the two reach.
"""

from functools import partial

from harness import Case, Work
from searches import rows

import halfseen as hs


def ours(p: int, restarts: int) -> Work:
    search = {"name": "order", "penalty": 2, "restarts": restarts}
    return partial(hs.discover, rows(p), estimator="pearson", search=search)


def flop(p: int, restarts: int) -> Work:
    import flopsearch

    return partial(flopsearch.flop, rows(p), 2.0, restarts=restarts)


CASES = [
    Case(
        f"Order search, p={p}, {restarts} restarts",
        2,
        partial(ours, p, restarts),
        {"flopsearch": partial(flop, p, restarts)},
    )
    for p, restarts in ((20, 100), (100, 0), (100, 20), (500, 0))
]
