import numpy as np
import pytest
from scipy import stats
from support.ci_tests import p_value

import halfseen as hs


def test_fisher_z_follows_its_formula():
    estimate = hs.Estimate.from_matrix([[1, 0.5, 0.4], [0.5, 1, 0.6], [0.4, 0.6, 1]], 50)
    r = (0.4 - 0.5 * 0.6) / np.sqrt(0.75 * 0.64)
    expected = 2 * stats.norm.sf(np.arctanh(r) * np.sqrt(50 - 1 - 3))
    assert p_value("fisher-z", estimate, 0, 2, 1) == pytest.approx(expected, rel=1e-12)
