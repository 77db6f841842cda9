import numpy as np
import pytest
from support.imputers import correlated, impute, table_of

import halfseen as hs


def test_listwise_keeps_the_complete_rows_or_names_the_columns_at_fault():
    values = correlated(20, 3, 0.5)
    values[:5, 1] = np.nan
    found = impute(table_of(values), "listwise")
    assert found.tables[0].index.tolist() == list(range(5, 20))
    np.testing.assert_array_equal(found.completed[0], values[5:])
    values[:18, 1] = np.nan
    with pytest.raises(hs.HalfseenError, match=r"2 of 20 rows.*'x1'"):
        impute(table_of(values), "listwise")
