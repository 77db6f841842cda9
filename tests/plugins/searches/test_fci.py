import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.fci import D_SEP, model, random_model, run, seeds

import halfseen as hs
from halfseen import graphs
from halfseen.graphs import ARROW, CIRCLE, TAIL
from halfseen.plugin import Constraints
from halfseen_builtins.searches.fci import FCI

rules = st.sampled_from(["standard", "conservative", "majority", "max-p"])
modes = st.sampled_from(["full", "rfci"])


def text(graph):
    left, right = {CIRCLE: "o", ARROW: "<", TAIL: "-"}, {CIRCLE: "o", ARROW: ">", TAIL: "-"}
    return " ".join(
        graph.names[i] + left[graph.marks[j, i]] + right[graph.marks[i, j]] + graph.names[j]
        for i, j in np.argwhere(np.triu(graph.marks))
    )


def exact(truth):
    dag, p = model(truth)
    mixing = np.linalg.inv(np.eye(len(dag)) - 0.6 * dag)
    return hs.Estimate.from_matrix((mixing.T @ mixing)[:p, :p], 10**6, "abcdefgh"[:p])


@settings(max_examples=150)
@given(seeds, rules, modes, st.booleans())
def test_every_mark_agrees_with_ancestry(rng, rule, mode, informed):
    dag, known = random_model(rng, 8), Constraints.none(8)
    causes = graphs.ancestors(dag)[:8, :8]
    if informed:
        known.banned[:] = ~causes & (rng.random((8, 8)) < 0.2)
        known.required[:] = dag[:8, :8] & (rng.random((8, 8)) < 0.2)
    graph = run(dag, 8, known, colliders=rule, mode=mode)
    assert causes[graph.marks.T == TAIL].all()
    assert not causes[graph.marks.T == ARROW].any()
    assert not graph.notes


def test_rfci_keeps_the_edge_that_needs_d_sep():
    assert run(*model(D_SEP)).separations.of(0, 4) == (1, 2, 3)
    assert run(*model(D_SEP), mode="rfci").marks[0, 4]


@pytest.mark.parametrize(
    ("truth", "knowledge", "expected"),
    [
        ("a=b", {"forbidden": [("b", "a")]}, "ao>b"),
        ("a=b", {"tiers": [["a"], ["b"]]}, "ao>b"),
        ("a=b", {"forbidden": [("a", "b"), ("b", "a")]}, "a<>b"),
        ("a>b b>c", {"forbidden": [("b", "a")]}, "ao>b b->c"),
        ("a>b b>c", {"required": [("a", "b")]}, "a->b b->c"),
        ("b>a b>c", {"nonadjacent": [("a", "c")]}, "aoob booc"),
        ("a>b b>c a>c", {"nonadjacent": [("a", "c")], "forbidden": [("b", "a")]}, "ao>b booc"),
    ],
)
def test_knowledge_gives_no_more_than_it_says(truth, knowledge, expected):
    graph = hs.discover(exact(truth), search="fci", **knowledge)
    assert (text(graph), graph.kind) == (expected, "pag")
    wrongly_apart = "a>c" in truth and "nonadjacent" in knowledge
    assert [note.code for note in graph.notes] == ["knowledge-disputed"] * wrongly_apart


def test_a_required_edge_against_a_collider_stays_and_is_flagged():
    graph = hs.discover(exact("a>b c>b"), search="fci", required=[("b", "a")])
    assert text(graph) == "a<-b booc"
    assert [note.code for note in graph.notes] == ["knowledge-contradicted"]


@settings(max_examples=100)
@given(seeds, rules, modes)
def test_on_any_input_no_directed_path_runs_against_an_arrowhead(rng, rule, mode):
    mixing = np.eye(12) + (rng.random((12, 12)) < 0.2) * rng.uniform(-1, 1, (12, 12))
    estimate = hs.Estimate.from_matrix(
        np.corrcoef((rng.standard_normal((200, 12)) @ mixing).T), 200
    )
    search = FCI(alpha=0.2, colliders=rule, mode=mode)
    graph = hs.discover(estimate, search=search)
    assert not graphs.ancestors(graph.pdag)[graph.marks.T == ARROW].any()
    shuffled = hs.discover(estimate.select(rng.permutation(estimate.names)), search=search)
    assert np.array_equal(shuffled.reorder(estimate.names).marks, graph.marks)
