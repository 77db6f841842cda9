import numpy as np
import pytest
from support.careless import CHAIN, blamed, careless

import halfseen as hs
from halfseen.plugin import CITest, per_query


def test_a_test_of_the_wrong_shape_is_refused():
    test = careless(CITest, "bind", lambda *_: lambda queries: np.ones(1))
    with blamed("test", "one p-value for each query"):
        hs.discover(CHAIN, search="pc", test=test)


def test_per_query_hands_over_the_pair_and_a_tuple_of_the_rest():
    answers = {(0, 1, (2, 3)): 0.25, (3, 2, (1, 0)): np.nan}
    batch = per_query(lambda x, y, given: answers[x, y, given])
    assert batch(np.array([[0, 1, 2, 3], [3, 2, 1, 0]])) == pytest.approx(
        [0.25, np.nan], nan_ok=True
    )
