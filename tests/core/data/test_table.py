import numpy as np
import pandas as pd
from support.columns import beside, cycle, mixed

import halfseen as hs


def test_decode_restores_labels_and_dtypes():
    whole, holed = mixed()
    values, table = hs.read(whole, keep="when").values, hs.read(holed, keep="when")
    pd.testing.assert_frame_equal(table.decode(values), whole)
    rows = np.array([5, 2, 90])
    pd.testing.assert_frame_equal(table.decode(values[rows], rows), whole.iloc[rows])


def test_design_gives_indicators_and_keeps_gaps():
    table = hs.read(beside(cycle("p", "q", "r", None)))
    expected = [[0, 0], [1, 0], [0, 1], [np.nan, np.nan]]
    np.testing.assert_array_equal(table.expanded()[:4, :2], expected)
    np.testing.assert_array_equal(table.expanded()[:, 2:], table.values[:, 1:])


def test_a_resample_loses_unused_levels_and_constants():
    table = hs.read(beside(cycle("p", "q", "r")).assign(k=cycle(0, 1, 0)))
    part = table.take([0, 2, 3, 5])
    assert (part.names, list(part.left_out)) == (("x", "a", "b"), ["k"])
    assert (part.columns[0].levels, part.values[:, 0].tolist()) == (("p", "r"), [0, 1, 0, 1])
    assert table.values[:3, 0].tolist() == [0, 1, 2]
