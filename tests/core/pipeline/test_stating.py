import numpy as np
import pandas as pd
import pytest
from support.order import edges

import halfseen as hs

WEAK = hs.Estimate.from_matrix([[1, 0, 0.5], [0, 1, 0.143], [0.5, 0.143, 1]], 450, list("abc"))


@pytest.fixture(scope="module")
def graph():
    """b -> c only just pays, and the direction of a -> c hangs on it."""
    return hs.discover(WEAK)


def test_an_arrow_that_is_not_sure_is_withheld(graph):
    assert edges(graph.best) == {("a", "c", "directed"), ("b", "c", "directed")}
    assert edges(graph) == {("a", "c", "undirected"), ("b", "c", "directed")}
    assert (graph.edges["direction_probability"] >= 0.8).tolist() == [False, True]
    assert (graph.holds, graph.best.holds, graph.best.best is graph.best) == (
        "stated",
        "best",
        True,
    )
    pd.testing.assert_frame_equal(*(g.edges.drop(columns="type") for g in (graph, graph.best)))


def test_explain_and_effect_carry_the_doubt(graph):
    assert "Its direction is open: the best graph points it at c" in graph.explain("c", "a")
    assert graph.best.effect("a", "c").identified
    for pair in ("ac", "ca"):
        effect = graph.effect(*pair)
        assert (effect.identified, effect.table["effect"].round(1).tolist()) == (False, [0, 0.5])
        assert effect.table["share"].sum() == pytest.approx(1, abs=0.1)


def test_exports_say_what_they_hold(graph):
    for found, holds in ((graph, "stated"), (graph.best, "best"), (graph.to_dag(), "best")):
        assert found.to_networkx().graph["holds"] == found.to_pcalg().attrs["holds"] == holds
        assert all(f'holds="{holds}"' in text for text in (found.to_dot(), found.to_dagitty()))
        assert f'"holds">{holds}<' in found.to_graphml()
    assert edges(graph.to_dag()) == edges(graph.best)


def test_an_arrow_from_knowledge_is_stated_however_unsure_its_edge():
    graph = hs.discover(WEAK, outcomes=["c"])
    assert edges(graph) == edges(graph.best) == {("a", "c", "directed"), ("b", "c", "directed")}
    assert graph.edges["direction_probability"].equals(graph.edges["probability"])
    assert "because c is an outcome" in graph.explain("b", "c")


@pytest.mark.parametrize("options", [{"search": "pc"}, {"search": {"samples": 0}}])
def test_a_graph_without_probabilities_is_its_own_best(options):
    graph = hs.discover(WEAK, **options)
    assert graph.best is graph
    assert "probability" not in graph.edges
    assert graph.pairs[["probability", "in_graph"]].isna().sum().tolist() == [2, 0]


def test_pairs_has_the_near_misses():
    matrix = [[1, 0, 0.5], [0, 1, 0.13], [0.5, 0.13, 1]]
    graph = hs.discover(hs.Estimate.from_matrix(matrix, 450, list("abc")))
    pairs = graph.pairs
    assert pairs.iloc[:2][["source", "target", "in_graph"]].to_numpy().tolist() == [
        ["a", "c", True],
        ["b", "c", False],
    ]
    assert pairs["probability"].min() >= 0.05
    both = pairs["direction_probability"] + pairs["reverse_probability"]
    assert both.to_numpy() == pytest.approx(pairs["probability"], abs=0.002)
    assert f"probability of an edge is {pairs['probability'][1]:.3f}"[:-1] in graph.explain(
        "b", "c"
    )


@pytest.fixture(scope="module")
def people():
    """Who got into the table ties race to both age and sex."""
    age, sex, noise, rest = np.random.default_rng(0).standard_normal((4, 4000))
    race = 0.6 * age + 0.6 * sex + noise
    return pd.DataFrame({"age": age, "sex": sex, "race": race, "y": 0.5 * age - 0.5 * race + rest})


@pytest.mark.parametrize(
    ("search", "kind"), [("order", "undirected"), ("pc", "undirected"), ("fci", "bidirected")]
)
def test_exogenous_variables_go_together_without_an_arrow(people, search, kind):
    graph = hs.discover(people, search=search)
    among = {edge for edge in edges(graph.best) if "y" not in edge}
    assert among == {("age", "race", kind), ("race", "sex", kind)}
    assert "neither causes the other" in graph.explain("age", "race")


def test_an_exogenous_cause_is_adjusted_for_the_others(people):
    graph = hs.discover(people)
    effect = graph.effect("age", "y")
    assert (effect.identified, effect.table["adjustment"][0]) == (True, ("race", "sex"))
    assert effect.table["effect"][0] == pytest.approx(0.5 / people["y"].std(), abs=0.05)
    assert graph.effect("age", "race").table["effect"].tolist() == [0]
