import numpy as np
import pytest
from support.columns import beside, draw

import halfseen as hs


def test_infinity_is_named_with_its_row():
    frame = beside(np.r_[1, 2, -np.inf, draw("normal")[3:]])
    with pytest.raises(hs.HalfseenError, match="'x' holds -inf in row 2"):
        hs.read(frame)
    assert np.isnan(hs.read(frame, na=-np.inf).values[2, 0])
