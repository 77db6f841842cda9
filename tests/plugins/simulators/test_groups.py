import numpy as np

import halfseen as hs


def test_groups_loses_the_stated_share_in_two_fifths_of_its_columns():
    made = hs.simulate("groups", sizes=(13, 12), rate=0.15)
    assert sorted(made.data.isna().mean()) == [0] * 15 + [0.375] * 10
    assert np.bincount(made.clusters).tolist() == [0, 13, 12]
