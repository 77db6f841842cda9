import subprocess
import sys
from pathlib import Path

import halfseen_testwise
import numpy as np
import pytest

import halfseen as hs
from halfseen.testing import parametrize_with_checks

FOLDER = Path(__file__).parent.parent
TRUTH = {("sun", "growth"), ("rain", "growth"), ("growth", "fruit")}


def ask(values, query, **options):
    estimate = hs.correlate(values, estimator="pearson")
    test = halfseen_testwise.Testwise(**options).bind(estimate, estimate.table, None)
    return test(np.array([query]))[0]


def arrows(graph):
    assert set(graph.edges["type"]) == {"directed"}
    return set(zip(graph.edges["source"], graph.edges["target"], strict=True))


@parametrize_with_checks(halfseen_testwise.Testwise, halfseen_testwise.Testwise(ranks=False))
def test_conforms(method, check):
    check(method)


def test_is_fisher_z_on_the_rows_that_the_query_has():
    values = np.random.default_rng(0).standard_normal((80, 4))
    values[:20, 2] = values[20:50, 3] = np.nan
    rest = hs.correlate(values[20:, :3], estimator="pearson")
    fisher_z = hs.method("test", "fisher-z").bind(rest, None, hs.method("ess").bind(rest))
    expected = fisher_z(np.array([[0, 1, 2]]))[0]
    assert ask(values, [0, 1, 2], ranks=False) == pytest.approx(expected)


def test_too_few_rows_are_untestable():
    values = np.random.default_rng(0).standard_normal((80, 3))
    values[:38, 0] = values[44:, 1] = np.nan
    assert np.isnan(ask(values, [0, 1]))
    assert 0 <= ask(values, [0, 1], min_rows=6) <= 1


def test_pipeline_file():
    result = hs.run(FOLDER / "pipeline.toml")
    assert arrows(result.graph) == TRUTH
    assert "halfseen-testwise" in result.record["versions"]


def test_command_line(tmp_path):
    command = [sys.executable, "-m", "halfseen", "discover", FOLDER / "garden.csv"]
    subprocess.run([*command, "--preset", "testwise-pc", "-o", tmp_path / "out"], check=True)
    assert arrows(hs.load(tmp_path / "out").graph) == TRUTH
