from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import halfseen as hs
from halfseen._inference import effects
from halfseen.graphs import essential, topological_order
from halfseen.linalg import to_correlation
from halfseen.plugin import Constraints


def exact(weights, n=1000):
    """The estimate of a linear model without sampling error, and its true total effects."""
    total = np.linalg.inv(np.eye(len(weights)) - weights)
    spread = np.linalg.norm(total, axis=0)
    names = list("abcdefgh"[: len(weights)])
    return hs.Estimate.from_matrix(total.T @ total, n, names), total * spread[:, None] / spread


def weights_of(*edges):
    weights = np.zeros((4, 4))
    for k, (a, b) in enumerate(edges):
        weights["abcd".index(a), "abcd".index(b)] = 0.5 + k / 10
    return weights


def colliders(dag):
    apart = ~(dag | dag.T | np.eye(len(dag), dtype=bool))
    return dag[:, None, :] & dag[None, :, :] & apart[:, :, None]


def members(pdag, dag):
    """Every DAG of the class, by trying each direction of each undirected edge."""
    undecided = np.argwhere(np.triu(pdag & pdag.T))
    for turns in product([1, -1], repeat=len(undecided)):
        other = pdag.copy()
        for pair, turn in zip(undecided, turns, strict=True):
            other[tuple(pair[::turn])] = False
        if topological_order(other) is not None and (colliders(other) == colliders(dag)).all():
            yield other


def total_effects(dag, correlations):
    weights = np.zeros(dag.shape)
    for j, own in enumerate(dag.T):
        weights[own, j] = np.linalg.solve(correlations[np.ix_(own, own)], correlations[own, j])
    return np.linalg.inv(np.eye(len(dag)) - weights)


@settings(max_examples=30)
@given(st.integers(3, 5), st.floats(0.3, 0.9), st.sampled_from([0, 0.25]), st.integers(0, 10**6))
def test_the_effects_are_those_of_the_dags_in_the_class(p, density, known, seed):
    rng = np.random.default_rng(seed)
    order = rng.permutation(p)
    weights = (np.triu(rng.random((p, p)) < density, 1) * rng.uniform(0.3, 1, (p, p)))[order]
    weights = weights[:, order]
    dag, (estimate, truth) = weights != 0, exact(weights)
    required = dag & (rng.random((p, p)) < known)
    pdag = essential(dag, Constraints(required.T, required, np.zeros_like(dag)))
    graph = hs.Graph.from_pdag(estimate.names, pdag, estimate=estimate)
    possible = np.array([total_effects(d, estimate.correlations) for d in members(pdag, dag)])
    for x, y in np.argwhere(~np.eye(p, dtype=bool)):
        effect = graph.effect(graph.names[x], graph.names[y])
        found, wanted = effect.table["effect"], np.unique(possible[:, x, y].round(9))
        assert np.abs(found - truth[x, y]).min() < 1e-9
        assert found.tolist() == pytest.approx(wanted, abs=1e-8)
        assert effect.identified == (len(wanted) == 1)


def test_a_confounder_is_adjusted_for_and_named():
    estimate, truth = exact(weights_of("ab", "ac", "bc"))
    effect = hs.Graph.from_edges([("a", "b"), ("a", "c"), ("b", "c")], estimate).effect("b", "c")
    [row] = effect.table.itertuples()
    assert (row.effect, row.adjustment) == (pytest.approx(truth[1, 2]), ("a",))
    assert row.lower < row.effect < row.upper
    assert "is identified" in repr(effect)
    assert "adjusting for a" in repr(effect)


def test_an_undecided_direction_is_said_plainly():
    effect = hs.discover(exact(weights_of("ab", "bc"))[0], search="pc").effect("a", "c")
    assert effect.table["adjustment"].tolist() == [None, ()]
    assert "not identified" in repr(effect)
    assert "no directed path" in repr(effect)


def test_knowledge_identifies_an_effect():
    estimate, truth = exact(weights_of("ab", "bc"))
    effect = hs.discover(estimate, search="pc", tiers=[["a"], ["b", "c"]]).effect("a", "c")
    assert effect.table["effect"].tolist() == pytest.approx([truth[0, 2]])


def test_an_untestable_pair_has_no_effect_of_zero():
    estimate = exact(weights_of("ab"))[0]
    sizes = np.full((4, 4), 1000)
    sizes[0, 2] = sizes[2, 0] = 0
    estimate = hs.Estimate.from_matrix(estimate.matrix, sizes)
    assert hs.Graph.from_edges([("c", "a")], estimate).effect("a", "c").identified
    effect = hs.discover(estimate).effect("a", "c")
    assert not effect.identified
    assert effect.table["effect"].isna().all()


def test_the_interval_follows_the_draws_and_the_fallback_agrees_on_complete_rows():
    estimate, _ = exact(weights_of("ab", "ac", "bc"), n=400)
    rows = np.random.default_rng(0).multivariate_normal(
        np.zeros(4), estimate.correlations, (1500, 100)
    )
    draws = to_correlation(rows.transpose(0, 2, 1) @ rows)  # as from a quarter of the rows

    def width(estimate):
        graph = hs.Graph.from_edges([("a", "b"), ("a", "c"), ("b", "c")], estimate)
        return graph.effect("b", "c").table.eval("upper - lower")[0]

    drawn = width(replace(estimate, draws=draws, draws_kind="posterior"))
    assert drawn / width(estimate) == pytest.approx(2, rel=0.06)
    assert width(replace(estimate, draws=draws[[0, 0]], draws_kind="imputation")) == width(estimate)
    assert width(replace(estimate, sizes=estimate.sizes / 4)) > 1.9 * width(estimate)


def test_a_nominal_variable_is_adjusted_for_but_has_no_effect():
    rng = np.random.default_rng(1)
    site = rng.integers(3, size=1500)
    x = np.array([0, 1.0, -1])[site] + rng.normal(size=1500)
    y = np.array([0, 1.0, -1])[site] + rng.normal(size=1500)
    frame = pd.DataFrame({"site": np.array(["p", "q", "r"])[site], "x": x, "y": y})
    edges = [("site", "x"), ("site", "y"), ("x", "y")]
    graph = hs.Graph.from_edges(edges, hs.correlate(frame, nominal=["site"], jobs=1))
    [row] = graph.effect("x", "y").table.itertuples()
    assert abs(row.effect) < 0.08
    assert row.adjustment == ("site",)
    for pair in (("site", "y"), ("x", "site")):
        with pytest.raises(hs.HalfseenError, match="'site' is nominal"):
            graph.effect(*pair)


def test_what_cannot_be_served_is_refused(monkeypatch):
    estimate = exact(weights_of("ab", "bc"))[0]
    pag = hs.Graph.from_edges([("a", "b", "nondirected")], estimate)
    with pytest.raises(hs.HalfseenError, match="PAG"):
        pag.effect("a", "b")
    conflict = replace(hs.Graph.from_edges([("a", "b", "bidirected")], estimate), kind="pattern")
    with pytest.raises(hs.HalfseenError, match="conflicts='resolve'"):
        conflict.effect("a", "b")
    graph = hs.Graph.from_edges([("a", "b", "undirected")], estimate)
    with pytest.raises(hs.HalfseenError, match="Unknown variable"):
        graph.effect("a", "z")
    with pytest.raises(hs.HalfseenError, match="itself"):
        graph.effect("a", "a")
    monkeypatch.setattr(effects, "_MOST_EFFECTS", 1)
    with pytest.raises(hs.HalfseenError, match="tiers"):
        graph.effect("a", "b")
