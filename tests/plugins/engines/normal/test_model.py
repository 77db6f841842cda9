import numpy as np
import pytest
from support.normal_model import em, holed

import halfseen as hs


def test_a_singular_covariance_gets_a_reported_ridge_unless_it_is_forbidden():
    values = holed(200, 4, 0)
    values[:, 3] = values[:, 0] + values[:, 1]
    values[:30, 3] = np.nan
    estimate = em(values)
    assert estimate.diagnostics["ridge"] == 1
    assert [note.code for note in estimate.notes] == ["ridge"]
    with pytest.raises(hs.HalfseenError, match="`ridge`"):
        em(values, ridge=0)


def test_stopping_early_is_reported():
    assert [note.code for note in em(holed(100, 4, 0.3), iterations=2).notes] == ["not-converged"]
