import numpy as np
import pytest
from scipy import stats
from support.ci_tests import estimate_of, p_value, rows


def test_a_block_against_one_column_is_the_f_test_of_a_regression():
    values = rows(30, 6)

    def residual(columns):
        design = np.column_stack([np.ones(30), values[:, columns]])
        return np.linalg.lstsq(design, values[:, 3])[1][0]

    small, large = residual([4, 5]), residual([0, 1, 2, 4, 5])
    expected = stats.f.sf((small - large) / 3 / (large / 24), 3, 24)
    estimate = estimate_of(values, [0, 3, 4, 6])
    assert p_value("fisher-z", estimate, 0, 1, 2) == pytest.approx(expected)
    assert p_value("fisher-z", estimate, 1, 0, 2) == pytest.approx(expected)
