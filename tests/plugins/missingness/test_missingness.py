import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

import halfseen as hs

MIXED = pd.DataFrame(
    {
        "count": range(60),
        "id": 2**60 + np.arange(60),
        "flag": [True, False] * 30,
        "text": ["x", "y", None] * 20,
        "level": pd.Categorical(["low", "high"] * 30, ["low", "high"], ordered=True),
        "day": pd.date_range("2020-01-01", periods=60),
        "nullable": pd.array([1, None, 3] * 20, dtype="Int64"),
    }
).set_axis([7] * 60)


@given(st.sampled_from(["mcar", "mar", "paired"]), st.floats(0, 0.5), st.integers(0, 99))
def test_any_table_only_loses_cells(name, rate, seed):
    before = MIXED.copy()
    holed = hs.ampute(MIXED, name, seed, rate=rate)
    assert MIXED.equals(before)
    assert holed.equals(hs.ampute(MIXED, name, seed, rate=rate))
    assert holed["level"].dtype == MIXED["level"].dtype
    kept = holed.notna().to_numpy()
    assert (holed.to_numpy(object)[kept] == MIXED.to_numpy(object)[kept]).all()
