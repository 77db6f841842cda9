"""EM and data augmentation beside R's norm, which cannot take the largest table's 100 columns."""

from functools import partial

import numpy as np
from harness import Case, in_r

import halfseen as hs
from halfseen.plugin import Column

STEPS = 500
EM = "s <- prelim.norm(x); theta <- em.norm(s, showits = FALSE)"
DA = f"{EM}; imp.norm(s, da.norm(s, theta, steps = {STEPS}), x)"


def values(gaps, n=1000, p=25):
    """The talk's table with its own gaps, or one with few patterns or nearly one for each row."""
    if gaps == "talk":
        return hs.simulate("groups", seed=1, n=n).data.to_numpy()
    rng = np.random.default_rng(1)
    rows = rng.standard_normal((n, 1)) + rng.standard_normal((n, p))
    if gaps == "few":
        patterns = rng.random((8, p)) < np.c_[[0] + 7 * [0.2]]
        return np.where(patterns[rng.integers(8, size=n)], np.nan, rows)
    return np.where(rng.random((n, p)) < 0.2, np.nan, rows)


def table(*shape):
    rows = np.asfortranarray(values(*shape))
    return hs.Table(rows, tuple(Column(f"x{j + 1}", "continuous") for j in range(rows.shape[1])))


def em(*shape):
    """At norm's tolerance. Ours includes the worst fraction of missing information."""
    return partial(hs.correlate, table(*shape), estimator={"name": "em", "tolerance": 1e-4})


def da(*shape, steps=STEPS):
    return partial(hs.impute, table(*shape), imputer={"name": "da", "m": 1, "steps": steps})


def norm(code, gaps):
    return in_r("norm", code, "rngseed(1)", x=values(gaps))


GAPS = {"talk": "the talk's gaps", "few": "8 patterns", "own": "a pattern a row"}
CASES = [
    Case(f"{job}, 1,000 x 25, {label}", partial(ours, gaps), {"R norm": partial(norm, code, gaps)})
    for job, ours, code in (("EM", em, EM), (f"{STEPS} steps of data augmentation", da, DA))
    for gaps, label in GAPS.items()
] + [
    Case(f"{job}, 100,000 x 100, a pattern a row", partial(ours, "own", 100_000, 100), {})
    for job, ours in (("EM", em), ("50 steps of data augmentation", partial(da, steps=50)))
]
