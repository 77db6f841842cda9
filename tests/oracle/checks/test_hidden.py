"""Wrong PAGs and effects disagree with pcalg."""

from dataclasses import replace

import numpy as np
import pytest

import halfseen as hs
from halfseen import graphs
from halfseen_oracle import compare


def remarked(old, new):
    return lambda graph: replace(graph, marks=np.where(graph.marks == old, new, graph.marks))


def every_mark(mark):
    return lambda graph: replace(graph, marks=np.where(graph.marks, mark, graph.marks))


def first_pair(mark):
    def change(graph):
        marks = graph.marks.copy()
        marks[0, 1] = marks[1, 0] = mark
        return replace(graph, marks=marks)

    return change


def test_tails_for_circles_on_exact_correlations(disagreements, wrong):
    swap = wrong("search.fci", "search", remarked(graphs.CIRCLE, graphs.TAIL))
    assert "24 graphs, 3 of 11 hidden: marks, mode full" in disagreements("fci", swap)


@pytest.mark.parametrize(
    ("change", "quantity"),
    [
        (first_pair(graphs.CIRCLE), "edges outside PC's skeleton"),
        (first_pair(0), "share of edges astray"),
        (every_mark(graphs.ARROW), "share of marks"),
        (every_mark(graphs.CIRCLE), "share of marks, given equal sets"),
    ],
)
def test_each_bound_on_sampled_correlations(disagreements, wrong, change, quantity):
    found = disagreements("fci-sampled", wrong("search.fci", "search", change))
    assert {f"120 tables: {mode}, {quantity}" for mode in ("full", "rfci")} <= found


def test_the_bounds_hold_on_other_samples_even_if_pcalg_never_ends_on_one(need):
    need("pcalg")
    report = compare(only="fci-sampled", seed=1)
    assert report, report


def test_the_recorded_cases_tell_the_modes_apart(answers):
    for check in ("fci", "fci-sampled"):
        pags = [(answer["full"]["marks"], answer["rfci"]["marks"]) for answer in answers(check)]
        assert any((full != rfci).any() for full, rfci in pags)
        assert set(np.unique(pags[0][0])) == {0, graphs.CIRCLE, graphs.ARROW, graphs.TAIL}


def test_an_effect_in_the_wrong_direction(disagreements, monkeypatch):
    right = hs.Graph.effect
    monkeypatch.setattr(hs.Graph, "effect", lambda graph, x, y: right(graph, y, x))
    assert "6 variables, mean degree 3: possible effects" in disagreements("ida")
