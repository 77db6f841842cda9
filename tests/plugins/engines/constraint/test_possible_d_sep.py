import numpy as np
from hypothesis import given
from support.fci import all_queries, random_model, run, seeds

from halfseen import graphs


@given(seeds)
def test_an_edge_is_there_only_if_no_set_separates_the_pair(rng):
    dag = random_model(rng, 7)
    expected = ~np.eye(7, dtype=bool)
    for queries in all_queries(7):
        x, y = queries[graphs.d_separation(dag)(queries) == 1, :2].T
        expected[x, y] = expected[y, x] = False
    assert np.array_equal(run(dag, 7).marks > 0, expected)
