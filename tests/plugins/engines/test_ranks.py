import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st
from support.pairwise import mixed

import halfseen as hs


@given(
    st.integers(0, 10**6),
    st.sampled_from(["kendall", "spearman", "copula"]),
    st.permutations("abcde"),
)
def test_positive_definite_and_unchanged_by_monotone_maps_and_column_order(seed, name, order):
    frame = mixed(seed, 80)
    found = hs.correlate(frame, estimator=name, jobs=1)
    again = hs.correlate(np.exp(frame[order] / 2), estimator=name, jobs=2)
    assert np.linalg.eigvalsh(found.correlations)[0] > 0
    assert ((found.sizes >= 0) & (found.sizes <= 80)).all()
    pd.testing.assert_frame_equal(again.matrix, found.matrix.loc[order, order], check_exact=True)
