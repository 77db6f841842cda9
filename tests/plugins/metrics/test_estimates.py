import pytest
from support.study_metrics import score

import halfseen as hs


def test_correlation_error_is_over_the_pairs_that_were_estimated():
    matrix = [[1, 0.3, 0], [0.3, 1, 0], [0, 0, 1]]
    found = hs.Estimate.from_matrix(matrix, 100, names="dba")
    assert score("correlation-error", found) == pytest.approx(0.03**0.5)
