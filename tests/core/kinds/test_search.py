from dataclasses import replace

import numpy as np
import pytest
from support.careless import CHAIN, NAMES, blamed, careless, wrong_outputs

import halfseen as hs
from halfseen.graphs import ARROW
from halfseen.plugin import EdgeColumn, Reasons, Search, Uncertainty


def arrows(*edges, **more):
    pdag = np.zeros((4, 4), dtype=bool)
    for a, b in edges:
        pdag[NAMES.index(a), NAMES.index(b)] = True
    return hs.Graph.from_pdag(NAMES, pdag, **more)


def weighed(**changes):
    none, half = np.zeros((4, 4), bool), np.full((4, 4), 0.5)
    sure = Uncertainty(half, half / 2, np.array([[0, 0, 1]]), 1, none, none)
    return arrows("ab", uncertainty=replace(sure, **changes))


def test_any_search_may_say_how_sure_it_is():
    graph = discover(weighed())
    assert graph.edges.loc[0, ["type", "probability"]].tolist() == ["undirected", 0.5]
    assert graph.best.edges["type"].tolist() == ["directed"]


def discover(output, **knowledge):
    return hs.discover(CHAIN, search=careless(Search, "search", lambda *_: output), **knowledge)


@wrong_outputs(
    {
        "nothing": (None, "NoneType, not Graph"),
        "a matrix": (np.zeros((4, 4)), "ndarray, not Graph"),
        "other names": (replace(arrows(), names=tuple("dcba")), "variables"),
        "too few marks": (hs.Graph(NAMES, np.zeros((3, 3))), "`marks`"),
        "marks in lists": (hs.Graph(NAMES, [[0] * 4] * 4), "`marks`"),
        "marks of NaN": (hs.Graph(NAMES, np.full((4, 4), np.nan)), "no type"),
        "an adjacency matrix as marks": (hs.Graph(NAMES, np.eye(4, k=1, dtype=int)), "no type"),
        "a loop": (arrows("aa"), "'a' and 'a'"),
        "a cycle": (arrows("ab", "bc", "ca"), "cycle"),
        "arrowheads at both ends": (
            hs.Graph(NAMES, ARROW * (1 - np.eye(4, dtype=int))),
            "two arrowheads",
        ),
        "an unknown kind": (arrows(kind="dag"), "kind 'dag'"),
        "a short attribute": (arrows(attributes={"votes": np.ones(4)}), "`votes`"),
        "a taken attribute": (arrows(attributes={"partial": np.eye(4)}), "'partial'"),
        "notes as text": (arrows(notes=("Careful.",)), "notes"),
        "no attributes": (arrows(attributes=None), "`attributes`"),
        "untestable as numbers": (arrows(untestable=np.zeros((4, 4))), "`untestable`"),
        "separations in a dict": (arrows(separations={(0, 2): (1,)}), "`separations`"),
        "reasons as text": (arrows("ab", reasons="it fits"), "`reasons`"),
        "a column as text": (arrows("ab", reasons=Reasons(columns=("votes",))), "`reasons`"),
        "pairs by number": (arrows("ab", reasons=Reasons(pairs={(0, 1): "it fits"})), "`reasons`"),
        "an unknown basis": (arrows("ab", reasons=Reasons(basis="votes")), "`reasons`"),
        "a named placeholder": (
            arrows(
                "ab",
                attributes={"v": np.eye(4)},
                reasons=Reasons(columns=(EdgeColumn("v", "V", "{votes}"),)),
            ),
            "`says`",
        ),
        "uncertainty as a matrix": (arrows(uncertainty=np.eye(4)), "no Uncertainty"),
        "uncertainty of a pag": (replace(weighed(), kind="pag"), "for a pag"),
        "percentages": (weighed(probability=np.full((4, 4), 50)), "probabilities"),
        "directions beyond their edge": (weighed(direction=np.full((4, 4), 0.4)), "adding up"),
        "no hidden": (weighed(hidden=None), "`hidden`"),
        "too few graphs": (weighed(count=0), "plausible `graphs`"),
        "best marks": (arrows(best_marks=np.zeros((4, 4))), "`best_marks`"),
        "no diagnostics": (arrows(diagnostics=None), "`diagnostics`"),
    }
)
def test_a_wrong_graph_names_the_search(output, fault):
    with blamed("search", fault):
        discover(output)


@pytest.mark.parametrize(
    ("edges", "knowledge", "fault"),
    [
        (["ba"], {"tiers": [["a"], ["b"]]}, "from 'b' to 'a'"),
        (["ab", "ba"], {"tiers": [["a"], ["b"]]}, "from 'b' to 'a'"),
        (["ab"], {"forbidden": [("a", "b")]}, "from 'a' to 'b'"),
        (["cd"], {"required": [("a", "b")]}, "required edge 'a' -> 'b'"),
        (["ab"], {"nonadjacent": [("b", "a")]}, "between 'a' and 'b'"),
    ],
)
def test_a_graph_against_the_knowledge_names_the_search(edges, knowledge, fault):
    assert len(discover(arrows(*edges)).edges) == 1
    with blamed("search", fault):
        discover(arrows(*edges), **knowledge)
