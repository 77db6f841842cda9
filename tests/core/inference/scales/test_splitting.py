import numpy as np
import pytest
from support.questionnaires import answered, chain

import halfseen as hs
from halfseen._inference.scales.splitting import parted


@pytest.mark.parametrize(("slope", "parts"), [(0.8, 2), (1, 1)])
def test_two_close_constructs_are_parted_and_one_is_not(slope, parts):
    frame = answered(chain(slope=slope)[["sleep", "mood"]], ["sleep", "mood"])[0]
    found = parted(hs.correlate(frame), np.ones(8, int))
    assert len({*found}) == parts
    assert len({*found[:4]}) == 1
