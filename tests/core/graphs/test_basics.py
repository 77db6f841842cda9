import networkx as nx
import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from support.dags import pdag, random_dag, seeds

from halfseen import graphs


@given(seeds, st.integers(2, 9))
def test_order_and_ancestors(rng, p):
    dag = random_dag(rng, p)
    order = graphs.topological_order(dag)
    assert sorted(order) == list(range(p))
    assert not np.tril(dag[np.ix_(order, order)]).any()
    closure = nx.to_numpy_array(nx.transitive_closure_dag(nx.DiGraph(dag)), dtype=bool)
    assert np.array_equal(graphs.ancestors(dag), closure)


def test_a_cycle_has_no_order():
    assert graphs.topological_order(pdag("a>b b>c c>a c>d")) is None
