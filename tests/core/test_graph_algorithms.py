from itertools import combinations, permutations

import networkx as nx
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from halfseen import graphs
from halfseen.plugin import Constraints


def pdag(text):
    """From edges such as "a>b b-c"."""
    matrix = np.zeros((ord(max(text)) - 96,) * 2, dtype=bool)
    for a, link, b in text.split():
        i, j = ord(a) - 97, ord(b) - 97
        matrix[i, j], matrix[j, i] = True, link == "-"
    return matrix


def random_dag(rng, p):
    order = rng.permutation(p)
    return np.triu(rng.random((p, p)) < rng.uniform(0.2, 0.9), 1)[np.ix_(order, order)]


def colliders(dag):
    triples = permutations(range(len(dag)), 3)
    return {(a, b, c) for a, b, c in triples if dag[a, b] & dag[c, b] & ~(dag[a, c] | dag[c, a])}


def equivalent_dags(dag):
    orders = map(np.array, permutations(range(len(dag))))
    others = np.unique([(dag | dag.T) & (rank[:, None] < rank) for rank in orders], axis=0)
    wanted = colliders(dag)
    return [other for other in others if colliders(other) == wanted]


seeds = st.integers(0, 10**6).map(np.random.default_rng)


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


@given(seeds, st.integers(2, 9))
def test_extension_is_a_member_of_the_class(rng, p):
    dag = random_dag(rng, p)
    cpdag = graphs.essential(dag)
    member = graphs.extension(cpdag)
    assert graphs.is_cpdag(cpdag)
    assert nx.is_directed_acyclic_graph(nx.DiGraph(member))
    assert np.array_equal(member | member.T, dag | dag.T)
    assert colliders(member) == colliders(dag)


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


def test_graphs_that_stand_for_no_class():
    for text in ("a-b b-c c-d d-a", "a>b b>c c>a", "a>b b-c d>c"):
        assert graphs.extension(pdag(text)) is None
        assert not graphs.is_cpdag(pdag(text))
    assert not graphs.is_cpdag(pdag("a>b b>c"))


def test_an_unknown_pair_orients_nothing():
    assert np.array_equal(graphs.essential(pdag("a>b c>b"), unknown=pdag("a-c")), pdag("a-b b-c"))
    assert np.array_equal(graphs.meek(pdag("a>b b-c"), pdag("a-c")), pdag("a>b b-c"))
    assert graphs.extension(pdag("a-b b-c c-d d-a"), unknown=pdag("b-d")) is not None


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


@given(seeds, st.integers(0, 3))
def test_d_separation_agrees_with_networkx(rng, size):
    dag = random_dag(rng, 7) & (rng.random((7, 7)) < 0.6)
    queries = [
        (x, y, *rng.choice(np.setdiff1d(range(7), [x, y]), size, replace=False))
        for x, y in combinations(range(7), 2)
    ]
    expected = [nx.is_d_separator(nx.DiGraph(dag), x, y, set(rest)) for x, y, *rest in queries]
    assert graphs.d_separation(dag)(np.array(queries)).tolist() == expected
