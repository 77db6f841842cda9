import pickle

import numpy as np
import pandas as pd
import pytest

pytest.importorskip("sklearn")

from halfseen.sklearn import Imputer


def test_new_rows_keep_their_labels_and_dtypes(people):
    fitted = pickle.loads(pickle.dumps(Imputer().fit(people)))
    new = people[people["site"] == "south"].head(3).copy()
    expected = new.copy()
    new.iloc[0, 0] = new.iloc[1, 2] = new.iloc[1, 3] = new.iloc[2, 4] = np.nan
    new.iloc[2, 0] = expected.iloc[2, 0] = "east"
    filled = fitted.transform(new)
    assert filled.notna().all(axis=None)
    assert filled.dtypes.equals(people.dtypes)
    pd.testing.assert_frame_equal(filled.iloc[:, :4], expected.iloc[:, :4], atol=0.5)
