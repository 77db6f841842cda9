from dataclasses import replace

import numpy as np
import pytest
from support.edges import model

import halfseen as hs
from halfseen.plugin import Reasons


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
        ("ac", {"search": "order"}, "PC joins the pair too"),
        ("ac", {"search": "fci"}, "c is no cause of a"),
        ("ac", {"search": "fci"}, "The circle at a"),
        ("cd", {"search": "fci"}, "The tail says that c causes d"),
    ],
)
def test_explanations(pair, options, phrase):
    found = hs.discover(model(), **{"search": "pc", **options})
    assert phrase in found.explain(*pair)


def test_absence_is_told_from_lack_of_data(pc_graph):
    assert "too little data" not in pc_graph.explain("a", "e")
    assert "too little data" in hs.discover(model(n=30), search="pc").explain("a", "e")
    sizes = np.full((6, 6), 1000)
    sizes[0, 4] = sizes[4, 0] = 0
    assert "untestable" in hs.discover(model(sizes), search="pc").explain("a", "e")


def test_a_search_without_tests_is_explained_by_its_graph(pc_graph):
    bare = hs.Graph.from_pdag(pc_graph.names, pc_graph.pdag, estimate=pc_graph.estimate)
    assert "With c held fixed" in bare.explain("a", "d")
    assert "common effect" not in bare.explain("a", "c")
    scored = replace(bare, reasons=Reasons(basis="score"))
    assert "c as a common effect of a and b" in scored.explain("a", "c")
