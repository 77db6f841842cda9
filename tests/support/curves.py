"""Tables with a curve or an interaction, and gaps that depend on the outcome."""

import numpy as np
import pandas as pd
from scipy.special import expit


def bent(mean, holed="x", n=2000, seed=0):
    """y is `mean` of the other columns, plus noise. Returns the table with gaps, and without."""
    rng = np.random.default_rng(seed)
    x, u, e = rng.standard_normal((3, n))
    whole = pd.DataFrame({"x": x, "z": 0.3 * x + u, "g": rng.choice(list("abc"), n)})
    whole["y"] = mean(whole) + e
    chance = expit((whole["y"] - whole["y"].mean()) / whole["y"].std() - 1)
    return whole.assign(**{c: whole[c].mask(rng.random(n) < chance) for c in holed}), whole


def product(table):
    return table["x"] + table["z"] + 0.5 * table["x"] * table["z"]


def square(table):
    return table["x"] + 0.5 * table["x"] ** 2


def by_group(table):
    return table["x"] * table["g"].map({"a": -0.5, "b": 0.5, "c": 1.5})
