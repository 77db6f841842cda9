import numpy as np
import pandas as pd
import pytest
from support.designs import schools

import halfseen as hs


def test_the_populations_correlations():
    made = hs.simulate("weighted", n=6000, seed=1)
    errors = [
        np.abs(hs.correlate(made.data, **options).correlations - made.correlations).max()
        for options in (made.design, {"drop": ["weight"]})
    ]
    assert errors[0] < 0.05 < 0.2 < errors[1]


def test_units_cost_rows_but_nothing_is_centred():
    frame = schools(40, 50).drop(columns="funds").assign(w=1.0)
    estimate = hs.correlate(frame, weight="w", group="school")
    assert estimate.matrix.loc["a", "c"] == pytest.approx(frame["a"].corr(frame["c"]), abs=0.03)
    assert 30 < estimate.pair_n.loc["a", "c"] < 250
    assert hs.correlate(frame.drop(columns="school"), weight="w").pair_n.loc["a", "c"] > 1400


def test_rows_of_no_weight_count_for_nothing():
    frame = schools(40, 30).drop(columns="school")
    odd = frame.head(100).assign(a=lambda d: 9 - d["b"], w=0.0)
    estimate = hs.correlate(pd.concat([frame.assign(w=1.0), odd]), weight="w")
    np.testing.assert_allclose(estimate.matrix, hs.correlate(frame).matrix, atol=0.03)
