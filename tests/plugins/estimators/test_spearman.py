import numpy as np
import pytest
from scipy import stats
from support.careless import GAPPY

import halfseen as hs


def test_a_pair_is_ranked_again_within_the_rows_that_it_shares():
    rho = stats.spearmanr(GAPPY[["a", "c"]].dropna()).statistic
    found = hs.correlate(GAPPY, estimator="spearman").matrix.loc["a", "c"]
    assert found == pytest.approx(2 * np.sin(np.pi / 6 * rho))
