import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import halfseen as hs

TO_PEARSON = {
    "kendall": lambda tau: np.sin(np.pi / 2 * tau),
    "spearman": lambda rho: 2 * np.sin(np.pi / 6 * rho),
    "pearson": lambda r: r,
}


def mixed(seed, n=300, rate=0.2):
    rng = np.random.default_rng(seed)
    z = rng.standard_normal((n, 5)) + 0.7 * rng.standard_normal((n, 1))
    z[:, 1], z[:, 2], z[:, 3] = z[:, 1] > 0, np.round(z[:, 2]), np.round(z[:, 3] * 12) / 10
    z[:, 1:][rng.random((n, 4)) < rate] = np.nan
    return pd.DataFrame(z, columns=list("edcba"))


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


@given(
    st.integers(0, 10**6),
    st.sampled_from(["kendall", "spearman", "copula"]),
    st.permutations("abcde"),
)
def test_positive_definite_and_unchanged_by_monotone_maps_and_column_order(seed, name, order):
    frame = mixed(seed, 80)
    found = hs.correlate(frame, estimator=name, jobs=1)
    again = hs.correlate(np.exp(frame[order] / 2), estimator=name, jobs=2)
    assert np.linalg.eigvalsh(found.correlations)[0] > 0
    assert ((found.sizes >= 0) & (found.sizes <= 80)).all()
    pd.testing.assert_frame_equal(again.matrix, found.matrix.loc[order, order], check_exact=True)


def test_pearson_ignores_a_huge_offset():
    frame = mixed(2)
    shifted = hs.correlate(frame + 1e9, estimator="pearson")
    assert np.allclose(shifted.matrix, hs.correlate(frame, estimator="pearson").matrix, atol=1e-6)
