import numpy as np
import pandas as pd
import pytest

import halfseen as hs


def table(seed, hidden, arrow):
    """c -> a and d -> b, with a hidden cause of a and b, an arrow between them, or both."""
    c, d, u, *noise = np.random.default_rng(seed).standard_normal((5, 3000))
    a = 0.8 * c + hidden * u + noise[0]
    return pd.DataFrame({"a": a, "b": 0.8 * d + hidden * u + arrow * a + noise[1], "c": c, "d": d})


@pytest.mark.parametrize("seed", range(4))
def test_a_hidden_cause_is_named_on_its_edge_which_gets_no_arrow(seed):
    graph = hs.discover(table(seed, 1.0, 0.0))
    flagged = graph.edges.query("hidden_cause")[["source", "target", "type"]]
    assert flagged.to_numpy().tolist() == [["a", "b", "undirected"]]
    assert "A hidden common cause of a and b" in graph.explain("a", "b")


@pytest.mark.parametrize("seed", range(4))
def test_a_true_arrow_is_not_flagged(seed):
    edges = hs.discover(table(seed, 0.0, 0.6)).edges
    assert (len(edges), edges["hidden_cause"].sum()) == (3, 0)


def test_an_arrow_from_knowledge_stays_but_its_effect_is_not_identified():
    graph = hs.discover(table(0, 1.0, 0.0), outcomes=["b"])
    effect = graph.effect("a", "b")
    assert "a -> b is there" in graph.explain("a", "b")
    assert (effect.hidden, effect.identified) == ((("a", "b"),), False)
    assert "hidden common cause of a and b" in str(effect)
    assert graph.effect("d", "b").identified
