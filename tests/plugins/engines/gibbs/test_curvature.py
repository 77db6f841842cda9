import numpy as np
import pandas as pd
import pytest
from support.order import edges

import halfseen as hs


def test_a_curved_common_cause_invents_no_edge_and_is_reported():
    x, *noise = np.random.default_rng(2).standard_normal((3, 4000))
    a, b = x + 0.35 * x**2 + noise[0], x + 0.35 * x**2 + noise[1]
    with pytest.warns(hs.HalfseenWarning, match="not monotone"):
        graph = hs.discover(pd.DataFrame({"x": x, "a": a, "b": b}))
    assert edges(graph) == {("a", "x", "undirected"), ("b", "x", "undirected")}
