import numpy as np
import pytest
from support.careless import ROWS

import halfseen as hs


def test_gaps_in_one_column_get_the_values_of_its_regression():
    frame = ROWS[["a", "b"]].copy()
    frame.loc[:9, "b"] = np.nan
    line = np.polyfit(frame["a"][10:], frame["b"][10:], 1)
    (filled,) = hs.impute(frame, imputer="em").tables
    assert filled["b"][:10].tolist() == pytest.approx(np.polyval(line, frame["a"][:10]), abs=0.01)
