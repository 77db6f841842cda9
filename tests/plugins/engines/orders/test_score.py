import numpy as np
import pandas as pd
from support.order import edges

import halfseen as hs


def test_an_exact_relation_that_the_user_keeps_has_its_edges():
    a, b = np.random.default_rng(3).standard_normal((2, 300))
    graph = hs.discover(pd.DataFrame({"a": a, "b": b, "s": a + b}), keep=["a", "b", "s"])
    assert edges(graph) == {("a", "s", "directed"), ("b", "s", "directed")}
