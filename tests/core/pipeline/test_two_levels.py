import numpy as np
import pytest
from support.designs import joined, schools

import halfseen as hs


@pytest.fixture(scope="module")
def found():
    return hs.analyze(schools())


def test_each_pair_is_judged_at_its_level(found):
    assert joined(found.graph) >= {("a", "b"), ("c", "funds")}
    assert not joined(found.graph) & {("a", "c"), ("b", "c")}
    assert ("a", "c") in joined(hs.discover(schools(), independent=True, drop=["school"]))
    rows = found.graph.edges.set_index(found.graph.edges[["source", "target"]].min(axis=1))
    assert rows.loc["c", "effective_n"] <= 60 < 700 < rows.loc["a", "effective_n"].max()
    assert "between groups" in found.graph.explain("funds", "c")


def test_the_matrix_holds_both(found):
    estimate = found.estimate
    assert estimate.matrix.loc["a", "b"] == pytest.approx(0.6 / 1.36**0.5, abs=0.06)
    assert 0.4 < estimate.matrix.loc["c", "funds"] < estimate.between.matrix.loc["c", "funds"]
    assert estimate.pair_n.loc["c", "funds"] <= estimate.between.n == 60
    assert np.linalg.eigvalsh(estimate.correlations)[0] > 0


def test_no_order_of_columns_matters(found):
    assert hs.discover(schools().iloc[:, ::-1]).edges.equals(found.graph.edges)


@pytest.mark.parametrize("search", ["pc", "fci"])
def test_other_searches(search):
    graph = hs.discover(
        schools().assign(kind=lambda d: np.array([*"pqr"])[d.index % 3]), search=search
    )
    assert joined(graph) & {("a", "b"), ("a", "c"), ("c", "funds")} == {("a", "b"), ("c", "funds")}


def test_only_one_column_varies():
    assert joined(hs.discover(schools()[["c", "funds", "school"]])) == {("c", "funds")}


def test_stability_resamples_whole_groups():
    edges = hs.discover(schools(120, 8), stability=4).edges
    assert edges.loc[edges["probability"] > 0.95, "stability"].min() == 1
