import numpy as np
from support.missingness import NUMBERS

import halfseen as hs


def test_mcar_depends_on_nothing():
    gaps = hs.ampute(NUMBERS, "mcar", rate=0.3).isna()
    assert np.abs(np.corrcoef(gaps.T, NUMBERS.T) - np.eye(8)).max() < 0.06
