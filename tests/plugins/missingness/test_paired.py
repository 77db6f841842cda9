import pytest
from support.missingness import NUMBERS

import halfseen as hs


def test_paired_cuts_at_the_left_neighbour():
    gaps = hs.ampute(NUMBERS, "paired", rate=0.4).isna()
    assert gaps.any().tolist() == [False, True, False, True]
    assert hs.ampute(NUMBERS, "paired", order=["d", "a"]).isna().any().tolist() == [1, 0, 0, 0]
    below = NUMBERS["a"] <= NUMBERS["a"][gaps["b"]].max()
    assert gaps["b"][below].mean() == pytest.approx(0.99, abs=0.01)
