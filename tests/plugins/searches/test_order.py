import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.order import edges, exact, model

import halfseen as hs
from halfseen.graphs import essential, extension

FORK = np.linalg.inv(np.eye(3) - np.array([[0, 0, 0], [0.8, 0, 0.8], [0, 0, 0]]))
COLLIDER = np.linalg.inv(np.eye(3) - np.array([[0, 0.8, 0], [0, 0, 0], [0, 0.8, 0]]))


@pytest.mark.parametrize("n", [10**8, 10**14])
@pytest.mark.parametrize("seed", range(10))
def test_exact_correlations_give_the_true_cpdag(seed, n):
    dag, mixing = model(seed, 10)
    assert (hs.discover(exact(mixing, n)).best.pdag == essential(dag)).all()


@given(st.integers(0, 10**6))
def test_any_consistent_knowledge_is_obeyed(seed):
    rng = np.random.default_rng(seed)
    estimate = exact(model(seed, 7)[1], 2000)
    order = [estimate.names[j] for j in rng.permutation(7)]
    forward = [
        tuple(pair) for pair in rng.permutation(list(itertools.combinations(order, 2))).tolist()
    ]
    required, forbidden, apart = forward[:3], forward[3:6], forward[6:8]
    tiers = [order[:2], order[4:]]
    graph = hs.discover(
        estimate, required=required, forbidden=forbidden, nonadjacent=apart, tiers=tiers
    )
    may = pd.DataFrame(graph.pdag, graph.names, graph.names)
    assert all(may.loc[a, b] and not may.loc[b, a] for a, b in required)
    assert not any(may.loc[a, b] for a, b in [*forbidden, *apart, *(p[::-1] for p in apart)])
    assert not may.loc[tiers[1], tiers[0]].to_numpy().any()
    assert extension(graph.best.pdag, graph.unknown) is not None


def test_forbidding_the_leaves_of_a_fork_changes_nothing():
    plain = hs.discover(exact(FORK))
    assert edges(hs.discover(exact(FORK), nonadjacent=[("x1", "x3")])) == edges(plain)
    assert set(plain.edges["type"]) == {"undirected"}


@pytest.mark.parametrize(
    ("required", "flagged"), [(("x1", "x2"), False), (("x2", "x1"), True), (("x1", "x3"), True)]
)
def test_a_required_edge_stays_and_is_flagged_if_the_data_disagree(required, flagged):
    graph = hs.discover(exact(COLLIDER), required=[required])
    assert graph.edges.set_index(["source", "target"])["contradicted"][required] == flagged
    assert ("knowledge-contradicted" in [note.code for note in graph.notes]) == flagged


def test_each_edge_says_whether_pc_found_it():
    """Two paths from x1 to x3 cancel, so PC drops that edge at once."""
    weights = np.zeros((5, 5))
    weights[0, 1], weights[1, 2], weights[0, 2], weights[3, 1], weights[4, 2] = (
        0.8,
        0.8,
        -0.64,
        1,
        1,
    )
    found = hs.discover(exact(np.linalg.inv(np.eye(5) - weights))).edges
    assert found.loc[~found["found_by_pc"], ["source", "target"]].to_numpy().tolist() == [
        ["x1", "x3"]
    ]


@pytest.mark.parametrize("shape", [(1000, 20), (15, 30)])
def test_noise_gives_next_to_no_edges(shape):
    rng = np.random.default_rng(0)
    assert sum(len(hs.discover(rng.standard_normal(shape)).edges) for _ in range(5)) <= 3


def test_a_nominal_cause_is_one_node():
    rng = np.random.default_rng(1)
    site, noise = rng.integers(5, size=800), rng.standard_normal((3, 800))
    a, b = np.array([[0, 1, -1, 0.5, 0], [1, 0, 0, -1, 1]])[:, site] + noise[:2]
    frame = pd.DataFrame({"site": site, "a": a, "b": b, "c": a + noise[2]})
    found = hs.discover(frame, nominal=["site"]).edges
    pairs = {frozenset(pair) for pair in zip(found["source"], found["target"], strict=True)}
    assert pairs == {frozenset(p) for p in [("site", "a"), ("site", "b"), ("a", "c")]}
