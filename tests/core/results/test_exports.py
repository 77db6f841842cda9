from xml.etree import ElementTree

import networkx as nx
import pygraphviz
import pytest
from support.edges import EDGES, model

import halfseen as hs

AWKWARD = ['say "hi"', "<b>&amp;</b>", "=1+2", "a\\N\\", "年齢 $x$", "001"]


def test_networkx_and_graphml_hold_the_graph(pc_graph):
    exported = pc_graph.to_networkx()
    assert set(exported.edges) == {*EDGES, ("f", "e")}
    assert exported["b"]["c"]["partial"] == pc_graph.edges["partial"][1]
    assert nx.to_dict_of_dicts(nx.parse_graphml(pc_graph.to_graphml())) == nx.to_dict_of_dicts(
        exported
    )
    for edges in (exported, pc_graph.edges):
        assert (hs.Graph.from_edges(edges, pc_graph.estimate).marks == pc_graph.marks).all()


def test_pcalg_and_dagitty_codings(pc_graph):
    coded = pc_graph.to_pcalg()
    assert [coded.loc[tuple(pair)] for pair in ("ac", "ca", "ef", "fe")] == [0, 1, 1, 1]
    assert pc_graph.to_dagitty().startswith("pdag {")
    assert '"e" -- "f"' in pc_graph.to_dagitty()
    pag = hs.Graph.from_edges([("a", "c", "partially-directed")], pc_graph.estimate)
    assert [pag.to_pcalg().loc[tuple(pair)] for pair in ("ac", "ca")] == [2, 1]
    assert '"a" @-> "c"' in pag.to_dagitty()
    assert "arrowtail=odot" in pag.to_dot()


def test_names_stay_text_in_exports():
    graph = hs.discover(model(names=AWKWARD), search="pc")
    parsed = pygraphviz.AGraph(string=graph.to_dot())
    assert (len(parsed), parsed.number_of_edges()) == (6, 4)
    drawn = ElementTree.fromstring(parsed.draw(format="svg", prog="dot"))
    assert set(AWKWARD) <= {text.text for text in drawn.findall(".//{*}text")}
    assert list(nx.parse_graphml(graph.to_graphml())) == AWKWARD
    with pytest.raises(hs.HalfseenError, match="dagitty cannot hold"):
        graph.to_dagitty()
