import numpy as np
import pandas as pd
from support.order import edges

import halfseen as hs


def test_an_exact_relation_that_the_user_keeps_has_its_edges():
    a, b = np.random.default_rng(3).standard_normal((2, 300))
    graph = hs.discover(pd.DataFrame({"a": a, "b": b, "s": a + b}), keep=["a", "b", "s"])
    assert edges(graph) == {("a", "s", "directed"), ("b", "s", "directed")}


def test_a_column_of_noise_that_is_seldom_seen_seldom_gets_an_edge():
    false = 0
    for seed in range(30):
        z = np.random.default_rng(seed).standard_normal((400, 10))
        z[:, 1:] = z[:, 1:] + 0.6 * np.roll(z[:, 1:], 1, axis=1)
        z[60:, 0] = np.nan
        false += hs.discover(z, jobs=1).marks[0].any()
    assert false <= 2
