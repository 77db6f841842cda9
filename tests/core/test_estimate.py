import numpy as np
import pandas as pd
import pytest

import halfseen as hs


def test_a_covariance_matrix_is_matched_by_label():
    covariance = pd.DataFrame([[1, 9], [4, 1]], index=["b", "a"], columns=["a", "b"])
    estimate = hs.Estimate.from_matrix(covariance, n=50)
    assert estimate.matrix.loc["a", "b"] == pytest.approx(1 / 6)
    assert estimate.pair_n.loc["a", "b"] == 50


def test_an_indefinite_matrix_goes_to_highams_nearest():
    """The 3 x 3 example of Higham (2002), whose answer has the entries 0.7607 and 0.1573."""
    estimate = hs.Estimate.from_matrix([[1, 1, 0], [1, 1, 1], [0, 1, 1]], n=100)
    assert estimate.correlations[0, 1:] == pytest.approx([0.7607, 0.1573], abs=1e-3)
    with pytest.warns(hs.HalfseenWarning, match="repaired"):
        hs.discover(estimate)


@pytest.mark.parametrize(
    ("matrix", "n", "message"),
    [
        (np.ones((2, 3)), 50, "square"),
        ([[1, 0.5], [0.2, 1]], 50, "not symmetric"),
        ([[1, 2], [2, 1]], 50, "beyond 1"),
        ([[1, np.nan], [np.nan, 1]], 50, "missing"),
        ([["a", "b"], ["c", "d"]], 50, "numbers only"),
        ([[0, 0], [0, 1]], 50, "not positive"),
        (np.eye(2), 3, "above 3"),
        (np.eye(2), [10, 20], "sample size"),
    ],
)
def test_a_bad_matrix_is_refused(matrix, n, message):
    with pytest.raises(hs.HalfseenError, match=message):
        hs.Estimate.from_matrix(matrix, n)
