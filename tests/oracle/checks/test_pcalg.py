"""Wrong tests, graphs and distances disagree with pcalg."""

from dataclasses import replace

import numpy as np
import pytest

from halfseen import graphs, metrics
from halfseen_oracle import replay


def test_halved_p_values(disagreements, wrong):
    swap = wrong("test.fisher-z", "bind", lambda test: lambda q: test(q) / 2)
    assert "normal: p-values" in disagreements("fisher-z", swap)


@pytest.mark.parametrize("p_value", [0, 1, np.inf])
def test_any_answer_to_an_untestable_query(disagreements, wrong, p_value):
    swap = wrong(
        "test.fisher-z", "bind", lambda test: lambda q: np.nan_to_num(test(q), nan=p_value)
    )
    assert disagreements("fisher-z", swap) == {"six rows: p-values from too few rows"}


def test_a_graph_without_arrows(disagreements, wrong):
    swap = wrong("search.pc", "search", lambda g: replace(g, marks=graphs.TAIL * (g.marks != 0)))
    assert "2000 x 12, alpha 0.01: standard graph" in disagreements("pc", swap)


def test_only_a_plugin_may_omit_its_separating_sets(wrong, spoil):
    omission = "search.pc", "search", lambda graph: replace(graph, separations=None)
    assert replay(only="pc", swap=wrong(*omission))
    spoil(*omission)
    assert replay(only="pc").verdict == "failed"


def test_a_dag_for_its_cpdag(disagreements, monkeypatch):
    monkeypatch.setattr(graphs, "essential", lambda dag: dag)
    assert disagreements("cpdag") == {"30 random DAGs: edges"}


def test_a_distance_that_counts_cells(disagreements, monkeypatch):
    monkeypatch.setattr(metrics, "shd", lambda found, truth: (found != truth).sum())
    assert disagreements("shd") == {"30 pairs of graphs: distances"}


def test_the_recorded_cases_tell_the_rules_apart(answers):
    pcs = answers("pc")
    assert any((pc["standard"] == 2).any() for pc in pcs)
    assert any((pc["standard"] != pc["majority"]).any() for pc in pcs)
    assert any((pc["conservative"] != pc["majority"]).any() for pc in pcs)
