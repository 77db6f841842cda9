import numpy as np
import pandas as pd
import pytest
from support.pairwise import mixed

import halfseen as hs

TO_PEARSON = {
    "kendall": lambda tau: np.sin(np.pi / 2 * tau),
    "spearman": lambda rho: 2 * np.sin(np.pi / 6 * rho),
    "pearson": lambda r: r,
}


@pytest.mark.parametrize("name", TO_PEARSON)
@pytest.mark.parametrize(("n", "rate"), [(64, 0), (300, 0.2), (1024, 0), (2500, 0.4)])
def test_equals_pandas_on_pairwise_complete_rows(name, n, rate):
    frame = mixed(n, n, rate)
    found = hs.correlate(frame, estimator=name)
    pd.testing.assert_frame_equal(found.matrix, TO_PEARSON[name](frame.corr(name)), atol=1e-12)
    seen = frame.notna().astype(float)
    pd.testing.assert_frame_equal(found.pair_n, seen.T @ seen)


@pytest.mark.parametrize("name", TO_PEARSON)
def test_a_pair_never_seen_together_is_untestable_and_adds_no_partial_correlation(name):
    frame = mixed(1, rate=0)
    frame.loc[:150, "a"], frame.loc[151:, "e"] = np.nan, np.nan
    found = hs.correlate(frame, estimator=name)
    assert np.argwhere(found.untestable).tolist() == [[0, 4], [4, 0]]
    assert found.pair_n.loc["a", "e"] == 0
    assert np.linalg.inv(found.correlations)[0, 4] == pytest.approx(0, abs=1e-5)


def test_an_indefinite_matrix_is_repaired_and_reported():
    rng = np.random.default_rng(0)
    z = rng.standard_normal((60, 20)) + 2 * rng.standard_normal((60, 1))
    frame = pd.DataFrame(np.where(rng.random(z.shape) < 0.4, np.nan, z))
    raw = TO_PEARSON["kendall"](frame.corr("kendall")).to_numpy()
    with pytest.warns(hs.HalfseenWarning, match="repaired"):
        found = hs.correlate(frame, estimator="kendall")
    assert np.linalg.eigvalsh(found.correlations)[0] > 0
    assert found.diagnostics["repair"] == pytest.approx(
        {
            "smallest_eigenvalue": np.linalg.eigvalsh(raw)[0],
            "largest_change": np.abs(found.correlations - raw).max(),
        }
    )
