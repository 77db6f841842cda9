"""The default imputer beside mice's default, each with its own number of imputations."""

import warnings
from functools import cache, partial

import numpy as np
import pandas as pd
from harness import Case, in_r
from scipy.special import expit

import halfseen as hs

MICE = """d <- as.data.frame(x)
for (j in which(factors > 0)) d[[j]] <- factor(d[[j]])
complete(mice(d, printFlag = FALSE), "all")"""


@cache
def values(n, p, bent):
    """A quarter of the columns are binary. All but the first lack a fifth of their values."""
    rng = np.random.default_rng(19)
    rows = rng.standard_normal((n, p))
    for j in range(2, p):
        a, b = rows[:, rng.choice(j, 2, replace=False)].T
        rows[:, j] += (
            0.5 * a + 0.3 * b + 0.4 * a * (b if j % 10 == 9 else a) * (bent and j % 5 == 4)
        )
        rows[:, j] /= rows[:, j].std()
    rows[:, 2::4] = rows[:, 2::4] > 0.3
    rows[:, 1:][rng.random((n, p - 1)) < expit(0.7 * rows[:, :1] - 1.5)] = np.nan
    return rows


def ours(*shape):
    frame = pd.DataFrame(values(*shape)).add_prefix("x")

    def work():
        with warnings.catch_warnings(action="ignore", category=hs.HalfseenWarning):
            hs.impute(frame).tables  # noqa: B018

    return work


def mice(n, p, bent):
    factors = np.arange(p) % 4 == 2
    return in_r("mice", MICE, x=values(n, p, bent), factors=factors)


CASES = [
    Case(
        f"Default imputation, {n:,} x {p}{', with curves and interactions' * bent}",
        partial(ours, n, p, bent),
        {"R mice": partial(mice, n, p, bent)},
    )
    for n, p in ((1000, 20), (20_000, 50))
    for bent in (False, True)
]
