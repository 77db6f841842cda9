import numpy as np
import pandas as pd
import pytest
from support.copula import pair

import halfseen as hs

MARGINS = {
    "continuous": np.exp,
    "ordinal": lambda z: np.digitize(z, [-1, -0.3, 0.3, 1]).astype(float),
    "zero-inflated": lambda z: np.maximum(z + 0.3, 0),
}


GAPS = {"below": lambda x: x < 0, "between": lambda x: np.abs(x) < 0.8}


@pytest.mark.parametrize("margin", MARGINS)
@pytest.mark.parametrize(("gaps", "r"), [("below", 0.6), ("between", 0.9)])
def test_margins_shift_under_mar(margin, gaps, r):
    x, y = pair(r, 10_000)
    frame = pd.DataFrame({"x": x, "y": np.where(GAPS[gaps](x), np.nan, MARGINS[margin](y))})
    assert hs.correlate(frame).matrix.loc["x", "y"] == pytest.approx(r, abs=(1 - r * r) / 18)


def test_effective_size_follows_the_information():
    rng = np.random.default_rng(1)
    frame = pd.DataFrame(rng.standard_normal((2000, 4)), columns=["a", "b", "half", "cut"])
    frame["half"], frame["cut"] = frame["half"].where(rng.random(2000) < 0.5), frame["cut"] > 0
    sizes = hs.correlate(frame).pair_n["a"]
    expected = [2000, 1000, 2000 * 2 / np.pi]  # a median split keeps 2 / pi of the information
    assert sizes[["b", "half", "cut"]].tolist() == pytest.approx(expected, rel=0.15)


@pytest.mark.parametrize("trouble", ["rare", "tight", "sparse"])
def test_hard_columns_give_finite_draws(trouble):
    x, y = pair(0.99 if trouble == "tight" else 0.5, 600)
    y = {
        "rare": np.maximum(y - 2.05, 0),
        "tight": np.round(y),
        "sparse": np.where(np.arange(600) % 10 < 7, np.nan, y),
    }[trouble]
    found = hs.correlate(pd.DataFrame({"x": x, "y": y}))
    assert np.isfinite(found.draws).all()
    spread = found.draws[:, 0, 1].std()
    assert abs(found.correlations[0, 1] - (0.99 if trouble == "tight" else 0.5)) < 4 * spread
