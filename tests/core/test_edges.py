from dataclasses import replace
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pandas as pd
import pygraphviz
import pytest

import halfseen as hs
from halfseen.graphs import essential
from halfseen.linalg import to_correlation

EDGES = [("a", "c"), ("b", "c"), ("c", "d"), ("e", "f")]
AWKWARD = ['say "hi"', "<b>&amp;</b>", "=1+2", "a\\N\\", "年齢 $x$", "001"]


def model(n=1000, names="abcdef"):
    """Exact correlations of a -> c <- b, c -> d and e -> f, with a negative b -> c."""
    weights = np.zeros((6, 6))
    weights[[0, 1, 2, 4], [2, 2, 3, 5]] = 0.8, -0.6, 0.7, 0.5
    total = np.linalg.inv(np.eye(6) - weights)
    return hs.Estimate.from_matrix(total.T @ total, n, list(names))


@pytest.fixture(scope="module")
def graph():
    return hs.discover(model(), search="pc")


def test_the_table_has_each_edge_with_its_partial_correlation(graph):
    edges = graph.edges
    assert list(zip(edges.source, edges.target, strict=True)) == EDGES
    assert list(edges["type"]) == ["directed"] * 3 + ["undirected"]
    partial = np.array([0.8, -0.6]) / np.hypot([0.8, 0.6], 1)
    assert edges["partial"][:2].tolist() == pytest.approx(partial)
    assert edges["upper"][0] == pytest.approx(np.tanh(np.arctanh(partial[0]) + 1.959964 / 996**0.5))
    assert edges["effective_n"].tolist() == pytest.approx([1000] * 4)
    assert list(edges.columns[7:]) == list(graph.attributes)


def test_the_table_is_free_of_the_column_order_and_safe_to_edit(graph):
    shuffled = hs.discover(model().select(list("fdbace")), search="pc")
    pd.testing.assert_frame_equal(shuffled.edges, graph.edges)
    assert shuffled.to_dag().edges.equals(graph.to_dag().edges)
    assert shuffled.explain("c", "a") == graph.explain("a", "c")
    mine = graph.edges
    del mine["partial"]
    assert "partial" in graph.edges


def test_the_effective_n_comes_from_posterior_draws():
    estimate = model()
    rows = np.random.default_rng(0).multivariate_normal(
        np.zeros(6), estimate.correlations, (800, 200)
    )
    drawn = replace(estimate, draws=to_correlation(rows.mT @ rows), draws_kind="posterior")
    edges = hs.Graph.from_edges(EDGES, drawn).edges
    assert edges["effective_n"].tolist() == pytest.approx([200] * 4, rel=0.15)


def test_intervals_without_draws_cover_under_pairwise_deletion():
    rng, truth, covered = np.random.default_rng(0), model(), []
    wanted = hs.Graph.from_edges(EDGES, truth).edges["partial"]
    for _ in range(150):
        rows = rng.multivariate_normal(np.zeros(6), truth.correlations, 600)
        frame = pd.DataFrame(rows, columns=truth.names).mask(rng.random(rows.shape) < 0.3)
        estimate = hs.Estimate.from_matrix(frame.corr(), frame.notna().T @ (frame.notna() * 1))
        edges = hs.Graph.from_edges(EDGES, replace(estimate, n=600)).edges
        covered += list(wanted.between(edges.lower, edges.upper))
    assert 0.92 < np.mean(covered) < 0.98


def test_a_graph_without_edges_or_an_estimate_has_a_table():
    assert hs.Graph.from_edges([], model()).edges.shape == (0, 7)
    bare = hs.Graph.from_pdag("ab", [[0, 1], [0, 0]])
    assert bare.edges["partial"].isna().all()
    assert bare.explain("a", "b").startswith("a -> b")


@pytest.mark.parametrize(
    ("pair", "options", "phrase"),
    [
        ("ac", {}, "makes c their common effect"),
        ("cd", {}, "the reverse would make c a common effect of a and d"),
        ("ef", {}, "do not decide"),
        ("ad", {}, "separated by c"),
        ("ab", {}, "look independent"),
        ("ef", {"tiers": [["f"], ["e"]]}, "f is in an earlier tier than e"),
        ("ef", {"forbidden": [("e", "f")]}, "forbids e -> f"),
        ("ef", {"forbidden": [("e", "f"), ("f", "e")]}, "rules out both directions"),
        ("ef", {"nonadjacent": [("f", "e")]}, "the knowledge rules one out"),
        ("ae", {"required": [("a", "e")]}, "requires it, although the data do not support it"),
        ("ac", {"search": "order"}, "PC finds it too"),
        ("ac", {"search": "fci"}, "c is no cause of a"),
        ("ac", {"search": "fci"}, "The circle at a"),
        ("cd", {"search": "fci"}, "The tail says that c causes d"),
    ],
)
def test_explanations(pair, options, phrase):
    found = hs.discover(model(), **{"search": "pc", **options})
    assert phrase in found.explain(*pair)


def test_absence_is_told_from_lack_of_data(graph):
    assert "too little data" not in graph.explain("a", "e")
    assert "too little data" in hs.discover(model(n=30), search="pc").explain("a", "e")
    sizes = np.full((6, 6), 1000)
    sizes[0, 4] = sizes[4, 0] = 0
    assert "untestable" in hs.discover(model(sizes), search="pc").explain("a", "e")


def test_a_search_without_tests_is_explained_by_its_graph(graph):
    bare = hs.Graph.from_pdag(graph.names, graph.pdag, estimate=graph.estimate)
    assert "With c held fixed" in bare.explain("a", "d")
    assert "c as a common effect of a and b" in bare.explain("a", "c")


def test_a_marked_conflict_is_explained_and_coded():
    hidden = np.eye(4) + 0.4 * (np.eye(4, k=1) + np.eye(4, k=-1))
    estimate = hs.Estimate.from_matrix(hidden, 5000, list("abcd"))
    marked = hs.discover(estimate, search={"name": "pc", "conflicts": "mark"})
    assert marked.edges["type"].tolist() == ["directed", "bidirected", "directed"]
    assert "tests conflict" in marked.explain("b", "c")
    assert marked.to_pcalg().loc["b"].tolist() == [1, 0, 2, 0]
    with pytest.raises(hs.HalfseenError, match="to_dag"):
        marked.to_dag()


def test_a_mistyped_name_gets_a_suggestion():
    graph = hs.Graph.from_edges([], model(names=["income", *"bcdef"]))
    with pytest.raises(hs.HalfseenError, match="Did you mean 'income'"):
        graph.explain("incom", "b")


def test_networkx_and_graphml_hold_the_graph(graph):
    exported = graph.to_networkx()
    assert set(exported.edges) == {*EDGES, ("f", "e")}
    assert exported["b"]["c"]["partial"] == graph.edges["partial"][1]
    assert nx.to_dict_of_dicts(nx.parse_graphml(graph.to_graphml())) == nx.to_dict_of_dicts(
        exported
    )
    for edges in (exported, graph.edges):
        assert (hs.Graph.from_edges(edges, graph.estimate).marks == graph.marks).all()


def test_one_dag_keeps_the_class(graph):
    dag = graph.to_dag()
    assert nx.is_directed_acyclic_graph(dag.to_networkx())
    assert (essential(dag.pdag) == graph.pdag).all()
    assert dag.to_dagitty().startswith("dag {")


def test_pcalg_and_dagitty_codings(graph):
    coded = graph.to_pcalg()
    assert [coded.loc[tuple(pair)] for pair in ("ac", "ca", "ef", "fe")] == [0, 1, 1, 1]
    assert graph.to_dagitty().startswith("pdag {")
    assert '"e" -- "f"' in graph.to_dagitty()
    pag = hs.Graph.from_edges([("a", "c", "partially-directed")], graph.estimate)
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


@pytest.mark.parametrize(
    ("edges", "message"),
    [
        ([("a", "b"), ("b", "c"), ("c", "a")], "cycle"),
        ([("a", "b"), ("b", "a")], "joined twice"),
        ([("a", "b", "undirect")], "Did you mean 'undirected'"),
        ([("a", "z")], "Unknown variable"),
        (["ab"], "source, target"),
        (None, "source, target"),
        (pd.DataFrame({"from": ["a"], "to": ["b"]}), "'source' and 'target'"),
    ],
)
def test_bad_edges_are_refused(edges, message):
    with pytest.raises(hs.HalfseenError, match=message):
        hs.Graph.from_edges(edges, model())
