import io
import json
import signal
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

COMMAND = [sys.executable, "-m", "halfseen"]


def run(*words):
    return subprocess.run([*COMMAND, *map(str, words)], capture_output=True, text=True)


@pytest.fixture
def table(tmp_path):
    noise = np.random.default_rng(0).standard_normal((300, 3))
    frame = pd.DataFrame(noise.cumsum(axis=1), columns=["a, first", "b", "c"]).assign(same=1)
    frame.to_csv(tmp_path / "table.csv", index=False)
    return tmp_path / "table.csv"


def test_help_loads_no_numerical_library():
    line = [sys.executable, "-X", "importtime", "-m", "halfseen", "analyze", "--help"]
    done = subprocess.run(line, capture_output=True, text=True, check=True)
    loaded = {row.split("|")[-1].strip() for row in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "pandas", "numba", "scipy"}


def test_results_go_to_stdout_and_notices_to_stderr(table):
    done = run("discover", table, "--tier", '"a, first"', "--tier", "b,c")
    edges = pd.read_csv(io.StringIO(done.stdout))[["source", "target", "type"]]
    assert edges.to_numpy().tolist() == [["a, first", "b", "directed"], ["b", "c", "directed"]]
    assert "'same'" in done.stderr


def test_analyze_writes_the_folder_and_records_every_option(table, tmp_path):
    done = run("analyze", table, "-o", tmp_path / "out", "--search=pc", "--set=search.alpha=0.05")
    assert done.returncode == 0, done.stderr
    written = {path.name for path in (tmp_path / "out").iterdir()}
    assert {"edges.csv", "clusters.csv", "correlation.csv", "report.html", "run.json"} <= written
    recorded = json.loads((tmp_path / "out" / "run.json").read_text())["pipeline"]
    assert (recorded["search"]["alpha"], recorded["ess"]) == (0.05, {"name": "local"})


@pytest.mark.parametrize(
    ("flag", "message"), [("--set=alpha", "must look like"), ("--search=pcc", "Did you mean 'pc'")]
)
def test_bad_input_exits_2_with_no_traceback(table, flag, message):
    done = run("discover", table, flag)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_long_work_shows_progress_and_ctrl_c_stops_it(table):
    endless = [*COMMAND, "correlate", str(table), "--set=estimator.min_sweeps=1000000000"]
    with subprocess.Popen(
        endless,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert any("Sampling correlations" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        assert "Traceback" not in process.stderr.read()
