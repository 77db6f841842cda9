import json
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from support.levels import STAR, cut, groups, pairs

import halfseen as hs
from halfseen._registry import registry


@pytest.fixture(scope="module")
def frame():
    whole = groups()
    return whole.mask(np.random.default_rng(5).random(whole.shape) < 0.05)


@pytest.fixture(scope="module")
def result(frame):
    return hs.analyze(frame, jobs=1)


def test_the_choice_is_noted_printed_and_explained(result):
    graph = result.graph
    assert (graph.recorded, pairs(graph)) == (("g",), STAR)
    assert [note.variables for note in result.notes if note.code == "recorded"] == [("g",)]
    assert "The level itself acts in: g" in str(graph)
    assert "In g the level itself counts" in graph.explain("g", "a")


def test_declarations_overrule_the_data(frame):
    graph = hs.discover(frame, latent=["g"], jobs=1)
    assert graph.recorded == ()
    assert pairs(graph) > STAR
    graph = hs.discover(cut(), nominal=["g"], jobs=1)
    assert graph.recorded == ("g",)
    assert pairs(graph) > STAR


def test_levels_latent_chooses_nothing_but_keeps_a_declaration(frame):
    assert hs.discover(frame, levels="latent", jobs=1).recorded == ()
    assert hs.discover(frame, levels="latent", nominal=["g"], jobs=1).recorded == ("g",)


def test_a_preset_chooses_nothing_unless_asked(frame):
    presets = [name for name, file in registry().presets.items() if "search" in file.read_text()]
    found = {name: hs.discover(frame, preset=name, jobs=1) for name in presets}
    assert {graph.recorded for graph in found.values()} == {()}
    able = next(n for n, g in found.items() if g.estimate.made_by["estimator"].takes_recorded)
    assert hs.discover(frame, preset=able, levels="auto", jobs=1).recorded == ("g",)


def test_the_correlations_stay_those_of_the_continua(frame, result):
    latent = hs.correlate(frame, latent=["g"], jobs=1).matrix
    pd.testing.assert_frame_equal(hs.correlate(frame, jobs=1).matrix, latent)
    pd.testing.assert_frame_equal(result.estimate.matrix, latent)
    assert result.graph.estimate.matrix.loc["g", "a"] < latent.loc["g", "a"] - 0.08


def test_every_way_to_the_graph_gives_the_same(frame, result):
    for source, jobs in [(frame, 1), (frame, 2), (hs.correlate(frame, jobs=1), 1)]:
        graph = hs.discover(source, jobs=jobs)
        pd.testing.assert_frame_equal(graph.edges, result.graph.edges, check_exact=True)


def test_the_order_of_the_columns_changes_nothing(frame, result):
    graph, names = hs.discover(frame[list("cagb")], jobs=1), list(frame)
    assert (graph.recorded, pairs(graph)) == (("g",), STAR)
    pd.testing.assert_frame_equal(
        graph.estimate.matrix.loc[names, names], result.graph.estimate.matrix, check_exact=True
    )


def test_the_choice_is_saved_and_reported(result, tmp_path):
    folder = result.save(tmp_path / "out")
    loaded = hs.load(folder)
    assert loaded.graph.recorded == ("g",)
    pd.testing.assert_frame_equal(loaded.graph.edges, result.graph.edges)
    pd.testing.assert_frame_equal(loaded.estimate.matrix, result.estimate.matrix)
    for pair in permutations("gabc", 2):
        assert loaded.graph.explain(*pair) == result.graph.explain(*pair)
    assert json.loads((folder / "run.json").read_text())["pipeline"]["levels"] == "auto"
    assert "In the graph, the level itself acts" in (folder / "report.html").read_text("utf-8")


def test_stability_lets_the_level_act_in_each_half():
    graph = hs.discover(groups(n=6000, shift=1.6), stability=3, jobs=1)
    assert graph.edges["stability"].tolist() == [1, 1, 1]
    assert " 0%" in graph.explain("a", "b")


@pytest.mark.parametrize(
    ("settings", "data", "recorded"),
    [("", "", ("g",)), ('levels = "latent"', "", ()), ("", 'latent = ["g"]', ())],
)
def test_a_pipeline_file_overrules(frame, tmp_path, settings, data, recorded):
    frame.to_csv(tmp_path / "t.csv", index=False)
    text = f'job = "discover"\nscore = "bic"\n{settings}\n[data]\npath = "t.csv"\n{data}'
    (tmp_path / "p.toml").write_text(text)
    result = hs.run(tmp_path / "p.toml", jobs=1)
    assert result.graph.recorded == recorded
    assert result.record["pipeline"]["score"] == {"name": "bic"}


def test_a_nominal_column_cannot_be_latent():
    frame = groups(n=90).assign(g=["north", "south", "west"] * 30)
    with pytest.raises(hs.HalfseenError, match="'g' is in latent, but its levels have no order"):
        hs.read(frame, latent=["g"])
