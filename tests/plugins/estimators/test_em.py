import numpy as np
import pytest
from support.normal_model import em, holed, parameters, table_of

import halfseen as hs


def textbook_step(values, mean, covariance):
    filled, extra = values.copy(), np.zeros_like(covariance)
    for row in filled:
        m, o = np.isnan(row), ~np.isnan(row)
        slopes = np.linalg.solve(covariance[np.ix_(o, o)], covariance[np.ix_(o, m)])
        row[m] = mean[m] + (row[o] - mean[o]) @ slopes
        extra[np.ix_(m, m)] += covariance[np.ix_(m, m)] - covariance[np.ix_(m, o)] @ slopes
    return filled, filled.mean(axis=0), np.cov(filled.T, bias=True) + extra / len(values)


@pytest.mark.parametrize(
    ("n", "p", "rate"),
    [(400, 40, 0.15), (600, 3, 0.3), (2500, 12, 0.3)],
    ids=["a pattern a row", "few patterns", "several blocks"],
)
def test_em_is_a_fixed_point_of_the_row_by_row_step(n, p, rate):
    values = holed(n, p, rate)
    mean, covariance = parameters(em(values))
    filled, next_mean, next_covariance = textbook_step(values, mean, covariance)
    np.testing.assert_allclose(next_mean, mean, atol=1e-7)
    np.testing.assert_allclose(next_covariance, covariance, atol=1e-7)
    imputed = hs.impute(table_of(values), imputer="em", jobs=1).completed[0]
    np.testing.assert_allclose(imputed, filled, atol=1e-6)
