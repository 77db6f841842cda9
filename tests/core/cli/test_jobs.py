import io
import json
import subprocess
import sys
import warnings

import pandas as pd
import pytest
from support.command_line import run
from support.levels import cut

import halfseen as hs
from halfseen._cli import main


def test_results_go_to_stdout_and_notices_to_stderr(table_file):
    done = run("discover", table_file, "--tier", '"a, first"', "--tier", "b,c")
    edges = pd.read_csv(io.StringIO(done.stdout))[["source", "target", "type"]]
    assert edges.to_numpy().tolist() == [["a, first", "b", "directed"], ["b", "c", "directed"]]
    assert "'same'" in done.stderr


def test_analyze_writes_the_folder_and_records_every_option(table_file, tmp_path):
    done = run(
        "analyze", table_file, "-o", tmp_path / "out", "--search=pc", "--set=search.alpha=0.05"
    )
    assert done.returncode == 0, done.stderr
    written = {path.name for path in (tmp_path / "out").iterdir()}
    assert {"edges.csv", "clusters.csv", "correlation.csv", "report.html", "run.json"} <= written
    recorded = json.loads((tmp_path / "out" / "run.json").read_text())["pipeline"]
    assert (recorded["search"]["alpha"], recorded["ess"]) == (0.05, {"name": "local"})


def test_the_command_prints_the_completed_tables(gappy_survey, tmp_path):
    gappy_survey.to_csv(tmp_path / "in.csv", index=False)
    command = ["-m", "halfseen", "impute", "in.csv", "--set", "imputer.m=2", "--jobs", "1"]
    ran = subprocess.run([sys.executable, *command], cwd=tmp_path, capture_output=True, check=True)
    stacked = pd.read_csv(io.BytesIO(ran.stdout))
    assert stacked["imputation"].tolist() == [1] * 400 + [2] * 400
    assert stacked.drop(columns="id").notna().all(axis=None)
    assert set(stacked["health"]) == {"poor", "fair", "good"}


@pytest.mark.parametrize(
    ("flags", "recorded"),
    [
        (["--score=bde"], ("g",)),
        (["--score=bde", "--latent=g"], ()),
        (["--score=bde", "--levels=latent"], ()),
        (["--nominal=g"], ("g",)),
    ],
)
def test_flags_say_what_acts(tmp_path, monkeypatch, flags, recorded):
    cut(n=500).to_csv(tmp_path / "t.csv", index=False)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        sys, "argv", ["halfseen", "discover", "t.csv", "-o", "out", "--jobs=1", *flags]
    )
    with pytest.raises(SystemExit) as ending, warnings.catch_warnings():
        main()
    assert not ending.value.code
    assert hs.load("out").graph.recorded == recorded
