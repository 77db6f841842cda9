import warnings
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import halfseen as hs
from halfseen._data.knowledge import Knowledge
from halfseen._report.pictures import available
from halfseen._report.words import DRAWN, labels, short

NAMES = ["<b>x</b>", "a\"b'c", "$x^2$ &amp; $\\y$", "back\\N\\", "=1+2", "年齢 उम्र"]
STARTS = {"svg": b"<?xml", "png": b"\x89PNG", "pdf": b"%PDF"}
PICTURES = "graph heatmap map evidence dendrogram effective-n convergence missingness overlap"


@pytest.fixture(scope="module")
def result():
    rng = np.random.default_rng(2)
    values = rng.normal(size=(200, 6)) + 1.5 * np.repeat(rng.normal(size=(200, 2)), 3, axis=1)
    values[:, 1] *= -1
    values[rng.random(values.shape) < 0.1] = np.nan
    return hs.analyze(pd.DataFrame(values, columns=NAMES), clustering="hierarchical", jobs=1)


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def test_a_result_offers_every_picture(result):
    assert list(available(result)) == PICTURES.split()


@pytest.mark.parametrize("name", PICTURES.split())
def test_a_picture_saves_in_silence_with_names_as_text(result, name, tmp_path, capfd):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        picture = result.plot(name)
        for ending, start in STARTS.items():
            path = tmp_path / f"picture.{ending}"
            (picture.draw if name == "graph" else picture.savefig)(str(path))
            assert path.read_bytes().startswith(start)
    assert capfd.readouterr().err == ""
    written = "\n".join(texts((tmp_path / "picture.svg").read_bytes()))
    expected = {"evidence": [], "convergence": result.estimate.diagnostics["trace_pair"]}
    assert all(label in written for label in expected.get(name, NAMES))


def test_results_and_pictures_show_themselves_in_jupyter(result):
    assert "<svg" in result.graph.plot()._repr_mimebundle_()["image/svg+xml"]
    assert "<svg" in result.partition.plot()._repr_svg_()
    for part in (result, result.graph, result.partition, result.estimate, result.estimate.table):
        html = part._repr_html_()
        assert "<svg" in html
        assert "&lt;b&gt;x" in html
        assert "<b>x" not in html


def test_a_wrong_picture_or_option_is_named(result):
    with pytest.raises(hs.HalfseenError, match="Did you mean 'heatmap'"):
        result.plot("heat map")
    with pytest.raises(hs.HalfseenError, match="Did you mean 'around'"):
        result.plot(round="=1+2")
    with pytest.raises(hs.HalfseenError, match="Unknown variable 'nobody'"):
        result.plot(around="nobody")


def graph_of(*edges):
    matrix = [[1, 0.6, 0, 0], [0.6, 1, -0.32, 0], [0, -0.32, 1, 0.2], [0, 0, 0.2, 1]]
    return hs.Graph.from_edges(edges, hs.Estimate.from_matrix(matrix, 500, list("abcd")))


def test_an_edge_shows_everything_without_colour():
    graph = graph_of(("a", "b", "partially-directed"), ("b", "c", "bidirected"), ("c", "d"))
    agreed = np.ones((4, 4), dtype=bool)
    agreed[2, 3] = False
    picture = replace(graph, attributes={"found_by_pc": agreed}).plot()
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


def test_long_names_that_differ_only_in_the_middle_stay_apart():
    names = [f"How satisfied are you with your {x} in the last year?" for x in ("job", "home")]
    job, home = labels(names, 26)
    assert ("job" in job, "home" in home) == (True, True)
    assert max(len(job), len(home)) <= 26
