import numpy as np
import pytest
from support.careless import GAPPY, ROWS, blamed, careless

import halfseen as hs
from halfseen.plugin import Missingness


@pytest.mark.parametrize(
    "output",
    [
        None,
        GAPPY,
        np.ones(80, bool),
        np.ones((4, 80), bool),
        np.ones((80, 4), int),
        [[True], [True, False]],
    ],
)
def test_a_wrong_mask_names_the_mechanism(output):
    with blamed("missingness", "a boolean array"):
        hs.ampute(ROWS, careless(Missingness, "mask", lambda *_: output))


def test_a_mask_may_be_a_frame():
    assert hs.ampute(ROWS, careless(Missingness, "mask", lambda *_: GAPPY.isna())).equals(GAPPY)
