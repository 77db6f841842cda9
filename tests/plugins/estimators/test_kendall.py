import numpy as np
import pytest
from scipy import stats
from support.careless import ROWS

import halfseen as hs


def test_heavy_ties_give_tau_b():
    frame = ROWS.round()
    tau = stats.kendalltau(frame["a"], frame["c"], variant="b").statistic
    found = hs.correlate(frame, estimator="kendall").matrix.loc["a", "c"]
    assert found == pytest.approx(np.sin(np.pi / 2 * tau))
