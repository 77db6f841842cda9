from itertools import combinations

import networkx as nx
import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from support.dags import random_dag, seeds

from halfseen import graphs


@given(seeds, st.integers(0, 3))
def test_d_separation_agrees_with_networkx(rng, size):
    dag = random_dag(rng, 7) & (rng.random((7, 7)) < 0.6)
    queries = [
        (x, y, *rng.choice(np.setdiff1d(range(7), [x, y]), size, replace=False))
        for x, y in combinations(range(7), 2)
    ]
    expected = [nx.is_d_separator(nx.DiGraph(dag), x, y, set(rest)) for x, y, *rest in queries]
    assert graphs.d_separation(dag)(np.array(queries)).tolist() == expected
