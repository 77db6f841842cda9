import networkx as nx
import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from support.dags import colliders, pdag, random_dag, seeds

from halfseen import graphs


@given(seeds, st.integers(2, 9))
def test_extension_is_a_member_of_the_class(rng, p):
    dag = random_dag(rng, p)
    cpdag = graphs.essential(dag)
    member = graphs.extension(cpdag)
    assert graphs.is_cpdag(cpdag)
    assert nx.is_directed_acyclic_graph(nx.DiGraph(member))
    assert np.array_equal(member | member.T, dag | dag.T)
    assert colliders(member) == colliders(dag)


def test_graphs_that_stand_for_no_class():
    for text in ("a-b b-c c-d d-a", "a>b b>c c>a", "a>b b-c d>c"):
        assert graphs.extension(pdag(text)) is None
        assert not graphs.is_cpdag(pdag(text))
    assert not graphs.is_cpdag(pdag("a>b b>c"))
