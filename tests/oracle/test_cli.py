"""The command: its exit status and its messages."""

import json
import sys

import numpy as np
import pytest

from halfseen_oracle import cli, recording


@pytest.fixture
def oracle(monkeypatch, capsys, tmp_path):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["halfseen-oracle", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            cli.main()
        return ending.value.code, "".join(capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli.warnings, "formatwarning", cli.warnings.formatwarning)
    return run


def test_agreement_exits_0_and_is_saved(oracle, tmp_path):
    status, text = oracle("--replay", "--only", "mice", "-o", "report.json")
    assert status == 0
    assert "Against recording" in text
    assert json.loads((tmp_path / "report.json").read_text())["verdict"] == "passed"


def test_a_disagreement_exits_1(oracle):
    status, text = oracle("--replay", "--swap", "estimator.kendall=spearman")
    assert status == 1
    assert "DISAGREES normal: kendall" in text
    assert "See correlations." in text


def test_a_difference_by_design_beyond_its_bound_exits_1(oracle, spoil):
    spoil("test.fisher-z", "bind", lambda test: lambda queries: np.fmin(test(queries), 1))
    status, text = oracle("--replay", "--only", "fisher-z")
    assert status == 1
    assert "DISAGREES six rows: p-values from too few rows" in text


def test_missing_packages_are_skipped_and_that_is_no_pass(oracle, bare_r):
    status, text = oracle("--only", "ida", "--only", "norm")
    assert status == 3
    assert "NOTHING CHECKED: skipped 3." in text
    assert 'BiocManager::install("pcalg")' in text
    assert 'install.packages("norm")' in text


def test_an_empty_recording_is_no_pass(oracle, tmp_path):
    recording.write(tmp_path / "empty.json", {}, [])
    assert oracle("--replay", "empty.json")[0] == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--only pcalgo", "Did you mean 'pcalg'"),
        ("--swap kendall", "must look like"),
        ("--swap estimator.kendal=em", "Did you mean 'estimator.kendall'"),
        ("--only mice --swap search.pc=fci", "Unknown method to swap"),
        ("--replay --record new.json", "need live R"),
        ("--replay table.csv", "cannot be read as a recording"),
        ("table.csv -o table.csv", "would be overwritten"),
        ("read.toml --record table.csv", "would be overwritten"),
        ("-o nowhere/report.json", "a folder that exists"),
        ("empty.toml", "no pipeline file"),
        ("absent.toml", "absent.toml"),
        ("table.csv", "three columns"),
        ("--seed -1", "seed cannot be"),
    ],
)
def test_bad_input_exits_2(oracle, bare_r, tmp_path, arguments, message):
    (tmp_path / "table.csv").write_text("a,b\n" + "".join(f"{k % 7},{k % 5}\n" for k in range(40)))
    (tmp_path / "read.toml").write_text('[data]\npath = "table.csv"')
    (tmp_path / "empty.toml").write_text("")
    status, text = oracle(*arguments.split())
    assert status == 2
    assert message in text


@pytest.mark.parametrize("lacking", ["rpy2", "R"])
def test_without_r_it_says_what_to_install(python, tmp_path, lacking):
    hide = "import sys; sys.modules['rpy2'] = None; " * (lacking == "rpy2")
    done = python(hide + "from halfseen_oracle.cli import main; main()", R_HOME=str(tmp_path))
    assert done.returncode == 2
    assert "apt install r-base" in done.stderr
    assert "rpy2>=3.5.17,<3.6" in done.stderr
    assert "Traceback" not in done.stderr
