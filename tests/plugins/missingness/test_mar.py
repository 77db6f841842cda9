import numpy as np
import pytest
from support.missingness import NUMBERS

import halfseen as hs


@pytest.mark.parametrize(
    ("where", "pull"),
    [("low", np.negative), ("high", np.positive), ("tails", abs), ("middle", lambda z: -abs(z))],
)
def test_mar_depends_on_the_driver_alone(where, pull):
    gaps = hs.ampute(NUMBERS, "mar", columns=["a"], drivers=["b"], where=where, strength=2).isna()
    assert gaps["a"].corr(pull(NUMBERS["b"])) > 0.25
    assert NUMBERS[["a", "c", "d"]].corrwith(gaps["a"]).abs().max() < 0.06


def test_low_means_the_lowest_level_of_text():
    frame = NUMBERS.assign(b=["medium", "high", "low", "high"] * 1000)
    gaps = hs.ampute(frame, "mar", columns=["a"], drivers=["b"])["a"].isna()
    assert gaps.groupby(frame["b"]).mean().sort_values().index.tolist() == ["high", "medium", "low"]


def test_mar_leaves_its_drivers_whole_by_default():
    assert sorted(hs.ampute(NUMBERS, "mar").isna().mean()) == [0, 0, 0.2, 0.2]
