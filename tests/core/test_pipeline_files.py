import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

import halfseen as hs
from halfseen._cli import app
from halfseen._storage.csv import from_csv

STORED = Path(__file__).parent / "stored_result_1"
PIPELINE = """
format = 1
job = "discover"
seed = 3
output = "out"
search = { name = "pc", alpha = 0.05 }

[data]
path = "table.csv"
na = [-9]

[knowledge]
tiers = [["a"], ["b", "c"]]
"""


@pytest.fixture
def project(tmp_path):
    values = np.random.default_rng(0).normal(size=(200, 3)).cumsum(axis=1)
    values[:10, 0] = -9
    (folder := tmp_path / "project").mkdir()
    pd.DataFrame(values, columns=list("abc")).to_csv(folder / "table.csv", index=False)
    (folder / "pipeline.toml").write_text(PIPELINE)
    return folder


def command(*words):
    done = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    assert done.exit_code == 0
    return done.stdout


def test_a_file_runs_as_the_keywords_do(project):
    result = hs.run(project / "pipeline.toml", jobs=1)
    options = {"search": {"name": "pc", "alpha": 0.05}, "tiers": [["a"], ["b", "c"]], "seed": 3}
    wanted = hs.discover(project / "table.csv", na=[-9], **options).edges
    pd.testing.assert_frame_equal(result.graph.edges, wanted)
    pd.testing.assert_frame_equal(hs.load(project / "out").graph.edges, wanted)


def test_a_record_runs_again_even_after_a_move(project):
    first = hs.run(project / "pipeline.toml")
    assert hs.run(project / "out" / "run.json").record == first.record
    moved = project.rename(project.with_name("moved"))
    hs.run(moved / "out", output=moved / "again")
    assert (moved / "again/edges.csv").read_bytes() == (moved / "out/edges.csv").read_bytes()


def test_a_changed_input_is_noticed(project):
    hs.run(project / "pipeline.toml")
    with open(project / "table.csv", "a") as file:
        file.write("1,2,3\n")
    with pytest.raises(hs.HalfseenError, match="has changed"):
        hs.run(project / "out")
    with pytest.warns(hs.HalfseenWarning, match="data differ"):
        assert hs.run(project / "out", data=project / "table.csv").estimate.n == 201


def test_the_record_of_a_frame_needs_the_frame(project):
    frame = pd.read_csv(project / "table.csv")
    first = hs.analyze(frame, na=[-9], estimator="kendall", search="pc")
    first.save(project / "out")
    with pytest.raises(hs.HalfseenError, match="names no data"):
        hs.run(project / "out")
    assert hs.run(project / "out", data=frame).graph.edges.equals(first.graph.edges)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("output", "ouput", "Did you mean 'output'"),
        ("alpha", "alhpa", "Did you mean 'alpha'"),
        ("path", "pth", "Did you mean 'path'"),
        ("na =", "nominals =", "Did you mean 'nominal'"),
        ("tiers", "teirs", "Did you mean 'tiers'"),
        ("tiers", "seed = 1\ntiers", "above the first"),
        ('"pc"', '"pcc"', "Did you mean 'pc'"),
        ("seed = 3", "seed = -3", "seed"),
        ("format = 1", "format = 2", "newer halfseen"),
        ("format = 1", "format = '1'", "format = 1"),
        ('"out"', "3", "path in quotes"),
        ("[data]", "[data", "TOML"),
        ('"out"', '"pipeline.toml"', "not a folder"),
    ],
)
def test_a_mistake_is_found_before_the_data_are_read(project, old, new, message):
    (project / "table.csv").unlink()
    (project / "pipeline.toml").write_text(PIPELINE.replace(old, new))
    with pytest.raises(hs.HalfseenError, match=message):
        hs.run(project / "pipeline.toml")


def test_the_commands(project):
    out = project / "out"
    assert command("run", project / "pipeline.toml") == f"{hs.load(out)}\n"
    graph = hs.load(out).graph
    assert command("run", out / "run.json") == (out / "edges.csv").read_text()
    assert command("explain", out, "a", "c") == graph.explain("a", "c") + "\n"
    assert "is identified" in command("effect", out, "a", "c")
    printed = from_csv(command("effect", out, "a", "c", "--csv"))
    assert printed["effect"].equals(graph.effect("a", "c").table["effect"])
    assert command("export", out) == graph.to_dot()
    assert command("export", out, "--to", "pcalg").startswith("variable,a,b,c\na,0,0,0\nb,1,0,0")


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
