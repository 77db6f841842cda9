import numpy as np
import pytest
from support.imputers import FILLING, correlated, impute, table_of


@pytest.mark.parametrize("name", FILLING)
def test_an_offset_of_1e9_changes_nothing_else(name):
    values = (correlated(200, 3, 0.5) * 2**20).round() / 2**20
    values[:50, 0] = values[30:70, 1] = np.nan
    plain, moved = (impute(table_of(values + offset), name).completed[0] for offset in (1e6, 1e9))
    np.testing.assert_allclose(moved - 1e9, plain - 1e6, atol=1e-4)
