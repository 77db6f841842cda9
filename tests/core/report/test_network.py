from dataclasses import replace

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from support.pictures import texts

import halfseen as hs
from halfseen._data.knowledge import Knowledge
from halfseen._report.words import DRAWN, short


def graph_of(*edges):
    matrix = [[1, 0.6, 0, 0], [0.6, 1, -0.32, 0], [0, -0.32, 1, 0.2], [0, 0, 0.2, 1]]
    return hs.Graph.from_edges(edges, hs.Estimate.from_matrix(matrix, 500, list("abcd")))


def test_an_edge_shows_everything_without_colour():
    graph = graph_of(("a", "b", "partially-directed"), ("b", "c", "bidirected"), ("c", "d"))
    agreed = np.ones((4, 4), dtype=bool)
    agreed[2, 3] = False
    reasons = hs.method("search", "order").reasons
    picture = replace(graph, attributes={"found_by_pc": agreed}, reasons=reasons).plot()
    ab, bc, cd = (edge.attr for edge in sorted(picture.edges(), key=sorted))
    assert [e["arrowtail"] for e in (ab, bc, cd)] == ["odot", "normal", "none"]
    assert {"+0.60", "\N{MINUS SIGN}0.40", "+0.20"} < set(texts(picture.draw(format="svg")))
    assert [e["style"] for e in (ab, bc, cd)] == ["solid", "solid", "dashed"]
    assert float(ab["penwidth"]) > float(bc["penwidth"]) > float(cd["penwidth"])


def test_tiers_are_drawn_in_order_even_when_no_edge_joins_them():
    graph = graph_of(("a", "b"), ("c", "d"))
    picture = replace(graph, knowledge=Knowledge(tiers=[["c", "d"], ["a"], ["b"]])).plot()
    a, b, c, d = (float(picture.get_node(f"v{j}").attr["pos"].split(",")[1]) for j in range(4))
    assert min(c, d) > a > b


def test_a_route_back_through_a_variable_in_no_tier_leaves_the_tiers_in_order():
    graph = graph_of(("a", "b"), ("b", "c"), ("c", "d"))
    picture = replace(graph, knowledge=Knowledge(tiers=[["c", "d"], ["a"]])).plot()
    a, _, c, d = (float(picture.get_node(f"v{j}").attr["pos"].split(",")[1]) for j in range(4))
    assert c > d > a
    assert picture.get_edge("v2", "v1").attr["arrowtail"] == "normal"


def test_a_large_graph_is_cut_to_its_strongest_edges_and_says_so():
    names = [f"x{j}" for j in range(DRAWN + 51)]
    graph = hs.Graph.from_pdag(names, np.eye(len(names), k=1, dtype=bool))
    picture = graph.plot()
    assert picture.number_of_edges() == DRAWN
    assert f"{DRAWN} of {DRAWN + 50} edges" in picture.graph_attr["label"].replace("\\n", " ")
    assert graph.plot(around="x7").number_of_edges() == 2


@settings(max_examples=30, deadline=None)
@given(st.text(st.sampled_from("<>&;#\\\"'NGnl{}|$\x00\n\x1bé年"), min_size=1, max_size=12))
def test_any_name_is_drawn_as_it_is(name):
    picture = hs.Graph.from_pdag([name, "other"], [[0, 1], [0, 0]]).plot(key=False)
    drawn = "".join(text for text in texts(picture.draw(format="svg")) if text != "other")
    assert drawn.split() == short(name).split()
