import numpy as np
import pytest
from support.designs import diary, schools

import halfseen as hs


def test_the_table_of_groups():
    frame = schools()
    groups = hs.read(frame).between()
    assert (groups.n, groups.names, bool(groups.design)) == (60, ("a", "b", "c", "funds"), False)
    means = frame.groupby("school").mean()
    np.testing.assert_allclose(groups.values[:, 3], means["funds"])
    assert np.corrcoef(groups.values[:, 0], means["a"])[0, 1] > 0.99
    with pytest.raises(hs.HalfseenError, match="no groups"):
        hs.read(frame, independent=True).between()


def test_lags_follow_the_person_in_any_order_of_rows():
    frame = diary(30).sample(frac=0.8, random_state=0)
    wide = hs.read(frame).with_lags()
    before = frame.merge(frame.assign(wave=frame["wave"] + 1), "left", ["person", "wave"])
    assert wide.names[3:] == ("a[t-1]", "b[t-1]", "c[t-1]")
    np.testing.assert_array_equal(wide.values[:, 3], before["a_y"])
