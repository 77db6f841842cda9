import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support.written_csv import from_csv

import halfseen as hs
from halfseen._storage.migrations import upgraded, upgraded_fields, upgraded_pipeline
from halfseen.plugin import Reasons

STORED = Path(__file__).parents[1] / "stored_result_1"


def test_what_format_1_stored_still_opens():
    """Never regenerate these files: they stand for what users have kept."""
    result = hs.load(STORED / "analyzed")
    written = from_csv((STORED / "analyzed/edges.csv").read_text())
    same = ["source", "target", "type", "partial"]
    pd.testing.assert_frame_equal(result.graph.edges[same], written[same])
    assert "earlier tier" in result.graph.explain("age", "weight")
    assert result.graph.effect("age", "weight").identified
    assert result.partition.labels.to_dict() == dict(
        from_csv((STORED / "analyzed/clusters.csv").read_text())[["variable", "cluster"]].values
    )
    assert result.profile.columns[-1].levels == ("east", "north", "south")
    filled = hs.load(STORED / "imputed").imputation.tables[0]
    pd.testing.assert_frame_equal(filled, from_csv((STORED / "imputed/imputed-1.csv").read_text()))


@pytest.mark.parametrize("name", ["pipeline.toml", "analyzed/run.json"])
def test_what_format_1_stored_still_runs(tmp_path, name):
    project = shutil.copytree(STORED, tmp_path / "project")
    hs.run(project / name, output=project / "analyzed", jobs=1)
    record = json.loads((project / "analyzed/run.json").read_text())
    assert record["pipeline"]["seed"] == 1
    assert "weight" in set(hs.load(project / "analyzed").graph.edges["target"])


def test_format_1_gets_its_typed_fields_and_the_reasons_of_its_search():
    result = hs.load(STORED / "analyzed")
    estimate = result.estimate
    assert estimate.shrinkage == pytest.approx(1 / 11)
    assert (estimate.curvature, estimate.information) == ({}, 60)
    assert estimate.blocks.widths.tolist() == [1, 1, 1, 2]
    assert result.graph.reasons == hs.method("search", "pc").reasons
    said = result.graph.explain("age", "weight")
    assert "no other variables that explain it away. The largest p-value" in said


def test_curvature_and_forced_colliders_come_out_of_the_diagnostics():
    """The stored result has neither."""
    old = {"starts": np.arange(3), "n": 9, "diagnostics": {"curvature": {"age": 0.2}}}
    assert upgraded_fields("Estimate", old)["curvature"] == {"age": 0.2}
    old = {"diagnostics": {"forced": [["a", "b", "c"]]}}
    assert upgraded_fields("Graph", old)["forced"] == (("a", "b", "c"),)


def test_a_graph_gets_no_reasons_when_its_search_is_gone():
    result = hs.load(STORED / "analyzed")
    result.record["pipeline"]["search"]["name"] = "gone"
    old = replace(result, graph=replace(result.graph, reasons=Reasons()))
    assert "The search gave no reason." in upgraded(old).graph.explain("age", "weight")


def test_a_run_of_format_1_repeats_with_no_level_acting(tmp_path):
    project = shutil.copytree(STORED, tmp_path / "project")
    again = hs.run(project / "analyzed/run.json", output=tmp_path / "again", jobs=1)
    assert again.record["pipeline"]["levels"] == "latent"
    resaved = hs.load(STORED / "analyzed").save(tmp_path / "resaved")
    assert json.loads((resaved / "run.json").read_text())["pipeline"]["levels"] == "latent"
    imputed = hs.run(project / "imputed/run.json", output=tmp_path / "imputed", jobs=1)
    assert "levels" not in imputed.record["pipeline"]


def test_a_result_of_format_1_keeps_its_strengths_when_saved_again(tmp_path):
    old = hs.load(STORED / "analyzed")
    again = hs.load(old.save(tmp_path / "again"))
    pd.testing.assert_frame_equal(again.graph.edges, old.graph.edges)


def test_what_format_2_stored_still_opens_and_runs(tmp_path):
    """Never regenerate these files either."""
    project = shutil.copytree(STORED.with_name("stored_result_2"), tmp_path / "project")
    result = hs.load(project / "analyzed")
    written = from_csv((project / "analyzed/edges.csv").read_text())
    same = ["source", "target", "type", "partial"]
    pd.testing.assert_frame_equal(result.graph.edges[same], written[same])
    assert result.graph.recorded == ("sex", "site")
    assert "sex" not in result.estimate.recorded
    assert "harm is U-shaped in dose" in result.graph.explain("dose", "harm")
    filled = hs.load(project / "imputed").imputation.tables[0]
    pd.testing.assert_frame_equal(filled, from_csv((project / "imputed/imputed-1.csv").read_text()))
    for name in ("pipeline.toml", "analyzed/run.json"):
        assert hs.run(project / name, output=tmp_path / "again").graph.recorded == ("sex", "site")


def test_the_probabilities_of_format_2_still_open():
    folder = STORED.with_name("stored_result_2") / "weighed"
    graph = hs.load(folder).graph
    for name, table in (("edges", graph.edges), ("pairs", graph.pairs)):
        pd.testing.assert_frame_equal(table, from_csv((folder / f"{name}.csv").read_text()))
    assert (graph.knowledge.exogenous, graph.knowledge.outcomes) == (("sex",), ("pain",))
    assert graph.effect("height", "weight").table["share"].sum() >= 0.9


def test_a_graph_of_format_1_stays_as_it_was_and_its_run_guesses_nothing():
    result = hs.load(STORED / "analyzed")
    assert result.graph.best is result.graph
    assert (result.graph.uncertainty, result.graph.exogenous.any()) == (None, False)
    result.record["pipeline"]["knowledge"]["tiers"] = [["age"]]
    known = upgraded_pipeline(result.record)["knowledge"]
    assert (known["exogenous"], known["tiers"]) == ([], [])


def test_an_effect_of_format_2_still_opens():
    folder = STORED.with_name("stored_result_2") / "effect"
    effect = hs.load(folder).effect
    pd.testing.assert_frame_equal(effect.contrasts, from_csv((folder / "effect.csv").read_text()))
    assert "one unit more of height" in str(effect)
    assert "sex" in effect.adjustment


def test_a_design_of_format_2_still_opens():
    folder = STORED.with_name("stored_result_2") / "designed"
    graph = hs.load(folder).graph
    pd.testing.assert_frame_equal(graph.edges, from_csv((folder / "edges.csv").read_text()))
    assert (graph.design.group, graph.design.censored) == ("person", {"days": "died"})
    assert graph.estimate.between.n == 40


def test_a_run_of_format_1_guesses_no_design():
    assert upgraded_pipeline(hs.load(STORED / "analyzed").record)["data"]["independent"]


def test_scales_of_format_2_still_open():
    folder = STORED.with_name("stored_result_2") / "scaled"
    result = hs.load(folder)
    written = from_csv((folder / "construct-edges.csv").read_text())
    pd.testing.assert_frame_equal(result.constructs.edges, written)
    assert [*result.constructs.scales] == result.partition.reliability["name"].tolist()
    assert result.partition.broad.reliability["items"].tolist() == [9, 9]


def test_a_pooled_model_of_format_2_still_opens():
    folder = STORED.with_name("stored_result_2") / "modelled"
    filled, written = hs.load(folder).imputation, from_csv((folder / "pooled.csv").read_text())
    assert filled.fit()["se"].tolist() == pytest.approx(written["se"].tolist())
    assert filled.model.coefficients["se"].tolist() == pytest.approx(written["se"].tolist())
    assert (filled.shift, filled.model.term, len(filled.model.tipping)) == ({"x": -0.2}, "z", 2)
