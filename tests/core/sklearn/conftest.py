import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def scales():
    """Two scales of four items and a loner, with gaps, and the sum of the two factors."""
    rng = np.random.default_rng(0)
    factors = rng.standard_normal((500, 2))
    items = np.repeat(factors, 4, axis=1) + 0.6 * rng.standard_normal((500, 8))
    values = np.c_[items, rng.standard_normal(500)]
    values[rng.random(values.shape) < 0.15] = np.nan
    names = [f"{scale}{item}" for scale in "ba" for item in range(4)] + ["alone"]
    return pd.DataFrame(values, columns=names), factors.sum(axis=1)


@pytest.fixture
def people():
    rng = np.random.default_rng(1)
    site = rng.choice(["north", "south", "west"], 300)
    depth = 5.0 * (site == "south") + rng.standard_normal(300)
    frame = pd.DataFrame({"site": site, "depth": depth, "twice": 2 * depth, "wave": 3.0})
    grades = ["low", "medium", "high"]
    return frame.assign(grade=pd.cut(depth + rng.standard_normal(300), 3, labels=grades))
