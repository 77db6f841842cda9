import numpy as np
import pytest

import halfseen as hs
from halfseen._base.options import Options


class Walk(Options):
    steps: int
    stride: float = 1


def test_replace_keeps_the_other_options():
    assert Walk(steps=3).replace(stride=2) == Walk(steps=3, stride=2)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"strid": 2}, "Did you mean 'stride'"),
        ({"stride": np.nan}, "'stride' of Walk cannot be nan"),
    ],
)
def test_replace_refuses_a_bad_option(change, message):
    with pytest.raises(hs.HalfseenError, match=message):
        Walk(steps=3).replace(**change)
