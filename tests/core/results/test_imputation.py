import pandas as pd
import pytest
from support.imputing import codes

import halfseen as hs


@pytest.mark.parametrize("imputer", ["copula", "mean", "em", "da", "pls"])
def test_tables_keep_the_inputs_cells_labels_and_dtypes(gappy_survey, imputer):
    found = hs.impute(gappy_survey, imputer=imputer, jobs=1)
    for table in found.tables:
        pd.testing.assert_frame_equal(table.mask(gappy_survey.isna()), gappy_survey)
        pd.testing.assert_series_equal(table["id"], gappy_survey["id"])
        assert table.drop(columns="id").notna().all(axis=None)
        assert set(table["site"]) == {"north", "south", "west"}
    assert codes(found)["left-out-gaps"] == ("id",)
