import numpy as np
import pytest
from support.levels import interaction, pairs, ratings
from support.order import edges

import halfseen as hs

NETWORK = {("a", "c", "directed"), ("b", "c", "directed"), ("c", "d", "directed")}


@pytest.mark.parametrize("nominal", ["", "abcd"])
@pytest.mark.parametrize("rate", [0, 0.15])
def test_finds_an_interaction_among_categories(rate, nominal):
    frame = interaction().mask(np.random.default_rng(5).random((1500, 4)) < rate)
    graph = hs.discover(frame, nominal=list(nominal), jobs=1)
    assert (edges(graph), graph.recorded) == (NETWORK, tuple("abcd"))
    assert "table of counts" in graph.explain("a", "c")


def test_leaves_rating_scales_to_bic():
    auto, bic = (hs.discover(ratings(), score=score, jobs=1) for score in ("auto", "bic"))
    assert (pairs(auto), auto.recorded) == ({"ab", "bc", "cd"}, ())
    assert auto.diagnostics["score"] == bic.diagnostics["score"]


def test_categories_and_measurements_mix():
    frame, noise = interaction(), np.random.default_rng(5).standard_normal((2, 1500))
    frame["x"] = np.array([0, 1.5, -0.5])[frame["d"]] + noise[0]
    graph = hs.discover(frame.assign(y=frame["x"] + noise[1]), nominal=list("abcd"), jobs=1)
    assert edges(graph) == NETWORK | {("d", "x", "directed"), ("x", "y", "directed")}


def test_knowledge_is_obeyed_among_categories():
    known = {"required": [("d", "a")], "forbidden": [("c", "d")], "nonadjacent": [("b", "c")]}
    graph = hs.discover(interaction(), jobs=1, **known)
    assert {("d", "a", "directed"), ("d", "c", "directed")} <= edges(graph)
    assert "bc" not in pairs(graph)
