import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import halfseen as hs
from halfseen.graphs import essential, extension, is_cpdag
from halfseen.plugin import Constraints
from halfseen_builtins.engines.orders import walk
from halfseen_builtins.engines.orders.score import Score


def model(seed, p, density=0.35):
    rng = np.random.default_rng(seed)
    weights = np.triu(rng.random((p, p)) < density, 1) * rng.uniform(0.4, 0.9, (p, p))
    shuffle = rng.permutation(p)
    weights = weights[np.ix_(shuffle, shuffle)]
    mixing = np.linalg.inv(np.eye(p) - weights)
    return weights != 0, mixing


def exact(mixing, n=10**6):
    return hs.Estimate.from_matrix(mixing.T @ mixing, n)


def edges(graph):
    return {tuple(row) for row in graph.edges[["source", "target", "type"]].to_numpy()}


def bic(correlations, dag, n, penalty=2):
    total = penalty * np.log(n) * dag.sum()
    for v, parents in enumerate(dag.T):
        family = np.r_[v, np.flatnonzero(parents)]
        total -= n * np.log(np.linalg.inv(correlations[np.ix_(family, family)])[0, 0])
    return total


@pytest.mark.parametrize("n", [10**8, 10**14])
@pytest.mark.parametrize("seed", range(10))
def test_exact_correlations_give_the_true_cpdag(seed, n):
    dag, mixing = model(seed, 10)
    assert (hs.discover(exact(mixing, n)).pdag == essential(dag)).all()


@pytest.mark.parametrize("seed", range(5))
def test_reaches_the_best_bic_of_all_dags(seed):
    rows = np.random.default_rng(seed).standard_normal((80, 4)) @ model(seed, 4, 0.7)[1]
    estimate = hs.correlate(rows, estimator="pearson")
    pairs = list(itertools.combinations(range(4), 2))
    scores = []
    for order in itertools.permutations(range(4)):
        for chosen in itertools.product([False, True], repeat=len(pairs)):
            dag = np.zeros((4, 4), bool)
            for a, b in itertools.compress(pairs, chosen):
                dag[order[a], order[b]] = True
            scores.append(bic(estimate.correlations, dag, 80))
    graph = hs.discover(estimate)
    assert graph.diagnostics["score"] == pytest.approx(min(scores))
    assert bic(estimate.correlations, extension(graph.pdag), 80) == pytest.approx(min(scores))


@given(st.integers(0, 10**6), st.integers(12, 200), st.permutations(range(7)))
def test_a_valid_cpdag_for_any_column_order_and_threads(seed, n, order):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.standard_normal((n, 7)) @ (np.eye(7) + rng.random((7, 7))))
    graph = hs.discover(frame, estimator="kendall", jobs=1)
    assert is_cpdag(graph.pdag)
    assert edges(hs.discover(frame[order], estimator="kendall", jobs=2)) == edges(graph)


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
    assert extension(graph.pdag) is not None


FORK = np.linalg.inv(np.eye(3) - np.array([[0, 0, 0], [0.8, 0, 0.8], [0, 0, 0]]))
COLLIDER = np.linalg.inv(np.eye(3) - np.array([[0, 0.8, 0], [0, 0, 0], [0, 0.8, 0]]))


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


def test_a_cache_that_overflows_gives_the_same_optimum(monkeypatch):
    estimate = exact(model(3, 14)[1], 5000)
    score, none = Score(estimate, Constraints.none(14), 2), np.zeros((14, 14), bool)
    totals = []
    for families, cells in [(1024, 2**25), (2, 2**12)]:
        monkeypatch.setattr(walk, "_FIRST_FAMILIES", families)
        monkeypatch.setattr(walk, "_MOST_CELLS", cells)
        stream = walk.Walk(score, none, np.arange(14), np.random.default_rng(0))
        stream.descend(float)
        stream.kick(1000, float)
        assert stream.total == pytest.approx(bic(estimate.correlations, stream.dag, 5000))
        totals.append(stream.total)
    assert totals[0] == pytest.approx(totals[1])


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


def test_an_exact_relation_that_the_user_keeps_has_its_edges():
    a, b = np.random.default_rng(3).standard_normal((2, 300))
    graph = hs.discover(pd.DataFrame({"a": a, "b": b, "s": a + b}), keep=["a", "b", "s"])
    assert edges(graph) == {("a", "s", "directed"), ("b", "s", "directed")}


def test_a_curved_common_cause_invents_no_edge_and_is_reported():
    x, *noise = np.random.default_rng(2).standard_normal((3, 4000))
    a, b = x + 0.35 * x**2 + noise[0], x + 0.35 * x**2 + noise[1]
    with pytest.warns(hs.HalfseenWarning, match="not monotone"):
        graph = hs.discover(pd.DataFrame({"x": x, "a": a, "b": b}))
    assert edges(graph) == {("a", "x", "undirected"), ("b", "x", "undirected")}
