import pytest

import halfseen as hs


def test_an_estimate_takes_no_estimator(chain_frame):
    estimate = hs.correlate(chain_frame, estimator="pearson")
    with pytest.raises(hs.HalfseenError, match="an Estimate already"):
        hs.discover(estimate, estimator="kendall")
    with pytest.raises(hs.HalfseenError, match="'rank-pc' uses the estimator 'kendall'"):
        hs.discover(estimate, preset="rank-pc")
