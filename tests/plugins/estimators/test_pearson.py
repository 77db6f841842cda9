import numpy as np
from support.pairwise import mixed

import halfseen as hs


def test_pearson_ignores_a_huge_offset():
    frame = mixed(2)
    shifted = hs.correlate(frame + 1e9, estimator="pearson")
    assert np.allclose(shifted.matrix, hs.correlate(frame, estimator="pearson").matrix, atol=1e-6)
