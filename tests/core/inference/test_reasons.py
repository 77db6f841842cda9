import html
import re
from itertools import combinations

import numpy as np
import pytest
from support.careless import CHAIN, NAMES, ROWS, careless

import halfseen as hs
from halfseen.plugin import EdgeColumn, Reasons, Search, Separations

VOTES = np.full((4, 4), 7)
OWN = Reasons(
    edge="the <b>jury</b> said so",
    no_edge="nobody spoke for one",
    columns=(
        EdgeColumn("votes", "<i>Votes</i>", "It got {} votes."),
        EdgeColumn("upheld", "Upheld", "It was upheld.", "It fell.", doubt="<u>not</u> upheld"),
    ),
    pairs={("c", "b"): "a <script>witness</script> saw it", ("a", "d"): "they never met"},
)


def search(brought=None, **class_values):
    """Finds a -> b -> c <- d, and upholds only the edges of a."""
    pdag = np.zeros((4, 4), dtype=bool)
    pdag[[0, 1, 3], [1, 2, 2]] = True
    attributes = {"votes": VOTES, "upheld": np.indices((4, 4)).min(axis=0) == 0}
    graph = hs.Graph.from_pdag(NAMES, pdag, attributes=attributes, reasons=brought or Reasons())
    return careless(Search, "search", lambda *_: graph, uses_test=False, **class_values)


def test_no_reason_is_invented_for_a_search_that_gives_none():
    graph = hs.discover(CHAIN, search=search())
    for pair in combinations(NAMES, 2):
        said = graph.explain(*pair)
        assert "The search gave no reason." in said
        assert not re.search("because|common effect|separated|test|score", said)


@pytest.mark.parametrize("method", [search(reasons=OWN), search(OWN, reasons=Reasons("overruled"))])
def test_explain_gives_the_reasons_of_the_graph_or_else_of_its_search(method):
    graph = hs.discover(CHAIN.select(list("dbca")), search=method)
    assert "because the <b>jury</b> said so. It got 7 votes. It was upheld." in graph.explain(
        "a", "b"
    )
    assert "witness</script> saw it. It got 7 votes. It fell." in graph.explain("b", "c")
    assert "no edge, because nobody spoke for one." in graph.explain("a", "c")
    assert "no edge, because they never met." in graph.explain("d", "a")


def test_the_report_shows_them_as_text_and_a_saved_result_keeps_them(tmp_path):
    hs.analyze(ROWS, search=search(reasons=OWN), estimator="pearson").save(tmp_path / "out")
    page = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    for words in (OWN.edge, OWN.pairs["c", "b"], OWN.columns[0].heading, OWN.columns[1].doubt):
        assert html.escape(words) in page
        assert words not in page
    assert "It got 7 votes." in page
    assert hs.load(tmp_path / "out").graph.reasons == OWN


def test_a_separating_set_has_no_padding_and_may_be_empty():
    index = np.array([[-1, -1, 0], [-1, -1, 1], [0, 1, -1]])
    found = Separations(index, np.array([[1, -1], [-1, -1]]), np.ones(2))
    assert [found.of(0, 1), found.of(0, 2), found.of(1, 2)] == [None, (1,), ()]
