import numpy as np
import pandas as pd
from support.columns import beside, draw

import halfseen as hs


def test_the_input_is_untouched_and_unshared():
    frame = beside(np.r_[-999, draw("normal")[1:]])
    before = frame.copy()
    hs.read(frame, na=-999).values[:] = 0
    hs.read(frame, valid=-999).values[:] = 0
    pd.testing.assert_frame_equal(frame, before)
