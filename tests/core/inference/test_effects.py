from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from support.effects import exact, weights_of

import halfseen as hs
from halfseen._inference import effects
from halfseen.linalg import to_correlation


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
    with pytest.raises(hs.HalfseenError, match="Have the search resolve its conflicts"):
        conflict.effect("a", "b")
    graph = hs.Graph.from_edges([("a", "b", "undirected")], estimate)
    with pytest.raises(hs.HalfseenError, match="Unknown variable"):
        graph.effect("a", "z")
    with pytest.raises(hs.HalfseenError, match="itself"):
        graph.effect("a", "a")
    monkeypatch.setattr(effects, "_MOST_EFFECTS", 1)
    with pytest.raises(hs.HalfseenError, match="tiers"):
        graph.effect("a", "b")
