import pandas as pd
from typer.testing import CliRunner

import halfseen as hs
from halfseen._cli import app


def test_the_demo_finds_the_surveys_graph_and_clusters(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    CliRunner().invoke(app, ["demo"], catch_exceptions=False)
    truth, result = hs.simulate("survey"), hs.load("halfseen-demo")
    assert pd.read_csv("halfseen-demo/survey.csv").equals(truth.data)
    assert (tmp_path / "halfseen-demo" / "report.html").is_file()
    assert hs.metrics.shd(result.graph.best, truth.graph) <= 3
    assert hs.method("metric", "adjusted-rand").score(result.partition, truth) > 0.8


def test_the_demo_leaves_a_users_survey_alone(tmp_path):
    (tmp_path / "survey.csv").write_text("mine")
    ran = CliRunner().invoke(app, ["demo", "-o", str(tmp_path)])
    assert "holds another table" in str(ran.exception)
    assert (tmp_path / "survey.csv").read_text() == "mine"
