from itertools import permutations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from support.dags import colliders, pdag, random_dag, seeds

from halfseen import graphs
from halfseen.plugin import Constraints


def equivalent_dags(dag):
    orders = map(np.array, permutations(range(len(dag))))
    others = np.unique([(dag | dag.T) & (rank[:, None] < rank) for rank in orders], axis=0)
    wanted = colliders(dag)
    return [other for other in others if colliders(other) == wanted]


@given(seeds, st.integers(2, 6))
def test_essential_is_the_union_of_the_equivalent_dags_that_obey_the_knowledge(rng, p):
    dag = random_dag(rng, p)
    members = equivalent_dags(dag)
    assert np.array_equal(graphs.essential(dag), np.any(members, axis=0))
    known = Constraints.none(p)
    known.required[:] = dag & (rng.random((p, p)) < 0.15)
    known.banned[:] = ~dag & (rng.random((p, p)) < 0.15)
    allowed = [m for m in members if m[known.required].all() and not m[known.banned].any()]
    assert np.array_equal(graphs.essential(dag, known), np.any(allowed, axis=0))


def test_each_of_meeks_rules():
    for before, after in [
        ("a>b b-c", "a>b b>c"),
        ("a>b b>c a-c", "a>b b>c a>c"),
        ("a-b a-c a-d c>b d>b", "a>b a-c a-d c>b d>b"),
        ("a-b a-c a-d c>d d>b", "a>b a-c a-d c>d d>b"),
    ]:
        assert np.array_equal(graphs.meek(pdag(before)), pdag(after))


def test_meek_keeps_an_edge_that_is_pulled_both_ways():
    assert np.array_equal(graphs.meek(pdag("a>b b-c d>c")), pdag("a>b b-c d>c"))


def test_an_unknown_pair_orients_nothing():
    assert np.array_equal(graphs.essential(pdag("a>b c>b"), unknown=pdag("a-c")), pdag("a-b b-c"))
    assert np.array_equal(graphs.meek(pdag("a>b b-c"), pdag("a-c")), pdag("a>b b-c"))
    assert graphs.extension(pdag("a-b b-c c-d d-a"), unknown=pdag("b-d")) is not None
