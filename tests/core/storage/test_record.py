import json

import pandas as pd
import pytest

import halfseen as hs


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


def test_a_newer_format_is_named(small_result, folder):
    record = json.loads((folder / "run.json").read_bytes())
    (folder / "run.json").write_text(json.dumps(record | {"format": 3}))
    for action in (hs.load, hs.run, small_result.save):
        with pytest.raises(hs.HalfseenError, match="newer halfseen"):
            action(folder)
