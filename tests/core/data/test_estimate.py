import numpy as np
import pandas as pd
import pytest

import halfseen as hs


def test_a_covariance_matrix_is_matched_by_label():
    covariance = pd.DataFrame([[1, 9], [4, 1]], index=["b", "a"], columns=["a", "b"])
    estimate = hs.Estimate.from_matrix(covariance, n=50)
    assert estimate.matrix.loc["a", "b"] == pytest.approx(1 / 6)
    assert estimate.pair_n.loc["a", "b"] == 50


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
