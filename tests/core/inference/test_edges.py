import numpy as np
import pandas as pd
import pytest
from support.edges import EDGES, model

import halfseen as hs


def test_the_table_has_each_edge_with_its_partial_correlation(pc_graph):
    edges = pc_graph.edges
    assert list(zip(edges.source, edges.target, strict=True)) == EDGES
    assert list(edges["type"]) == ["directed"] * 3 + ["undirected"]
    partial = np.array([0.8, -0.6]) / np.hypot([0.8, 0.6], 1)
    assert edges["partial"][:2].tolist() == pytest.approx(partial)
    assert edges["upper"][0] == pytest.approx(np.tanh(np.arctanh(partial[0]) + 1.959964 / 996**0.5))
    assert edges["effective_n"].tolist() == pytest.approx([1000] * 4)
    assert list(edges.columns[7:]) == list(pc_graph.attributes)


def test_the_table_is_free_of_the_column_order_and_safe_to_edit(pc_graph):
    shuffled = hs.discover(model().select(list("fdbace")), search="pc")
    pd.testing.assert_frame_equal(shuffled.edges, pc_graph.edges)
    assert shuffled.to_dag().edges.equals(pc_graph.to_dag().edges)
    assert shuffled.explain("c", "a") == pc_graph.explain("a", "c")
    mine = pc_graph.edges
    del mine["partial"]
    assert "partial" in pc_graph.edges


def test_a_graph_without_edges_or_an_estimate_has_a_table():
    assert hs.Graph.from_edges([], model()).edges.shape == (0, 7)
    bare = hs.Graph.from_pdag("ab", [[0, 1], [0, 0]])
    assert bare.edges["partial"].isna().all()
    assert bare.explain("a", "b").startswith("a -> b")
