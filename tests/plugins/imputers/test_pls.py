import numpy as np
import pytest
from support.imputers import correlated, impute, table_of


@pytest.mark.parametrize("n", [18, 300], ids=["rows", "cross-products"])
def test_pls_with_all_components_is_least_squares(n):
    values = correlated(n, 7, 0.5) * np.arange(1, 8)
    values[:5, 0] = np.nan
    x = np.c_[np.ones(n), values[:, 1:]]
    expected = x[:5] @ np.linalg.lstsq(x[5:], values[5:, 0])[0]
    filled = impute(table_of(values), "pls", components=99).completed[0]
    np.testing.assert_allclose(filled[:5, 0], expected, atol=1e-9)


def test_pls_with_fewer_components_is_scikit_learns():
    regression = pytest.importorskip("sklearn.cross_decomposition").PLSRegression(2, scale=False)
    values = correlated(100, 7, 0.5)
    values[:20, 0] = np.nan
    x = values[:, 1:] / values[:, 1:].std(axis=0)
    expected = regression.fit(x[20:], values[20:, 0]).predict(x[:20])
    filled = impute(table_of(values), "pls", components=2).completed[0]
    np.testing.assert_allclose(filled[:20, 0], expected, atol=1e-9)
