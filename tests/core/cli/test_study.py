from pathlib import Path

import pandas as pd
from typer.testing import CliRunner

from halfseen._cli import app


def test_the_command_saves_tables_and_plots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tiny.toml").write_text(
        'simulators = ["asia"]\nmetrics = ["shd"]\n[methods."=1+2"]\nestimator = "pearson"\n'
    )
    ran = CliRunner().invoke(app, ["study", "tiny.toml", "--replicates", "2", "--jobs", "1"])
    assert "2 of 2 tables" in ran.stdout
    assert pd.read_csv("tiny-results/summary.csv")["count"].tolist() == [2]
    assert not pd.read_csv("tiny-results/results.csv")["method"].str.startswith("=").any()
    assert Path("tiny-results/plots/1-shd.png").read_bytes().startswith(b"\x89PNG")
