import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st
from support.order import edges

import halfseen as hs
from halfseen.graphs import is_cpdag


@given(st.integers(0, 10**6), st.integers(12, 200), st.permutations(range(7)))
def test_a_valid_cpdag_for_any_column_order_and_threads(seed, n, order):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.standard_normal((n, 7)) @ (np.eye(7) + rng.random((7, 7))))
    graph = hs.discover(frame, estimator="kendall", jobs=1)
    assert is_cpdag(graph.best.pdag)
    assert edges(hs.discover(frame[order], estimator="kendall", jobs=2)) == edges(graph)
