"""`halfseen check` and the flags for reading."""

import shlex
import sys
import tomllib
import warnings

import numpy as np
import pandas as pd
import pytest

import halfseen as hs
from halfseen._cli import main


@pytest.fixture
def file(tmp_path):
    rng = np.random.default_rng(0)
    pd.DataFrame(
        {
            "id": np.arange(1, 101),
            "body mass": np.r_[-999, -999, rng.normal(70, 9, 98)],
            "risk": rng.choice(["low", "medium", "high", None], 100),
            "town, now": rng.choice(["Oslo", "Rome", "Bonn"], 100),
            "rate": np.r_[rng.normal(size=99), np.inf],
        }
    ).to_csv(tmp_path / "t.csv", index=False)
    return tmp_path / "t.csv"


@pytest.fixture
def check(monkeypatch, capsys, file):
    def run(flags=""):
        monkeypatch.setattr(sys, "argv", ["halfseen", "check", str(file), *shlex.split(flags)])
        with pytest.raises(SystemExit) as ending, warnings.catch_warnings():
            main()
        out, err = capsys.readouterr()
        return ending.value.code, " ".join(out.split()), err

    return run


def test_every_problem_is_listed_with_a_flag_that_settles_it(check):
    code, out, err = check()
    assert code == 2
    assert "low < medium < high" in out
    flags = ["--na 'body mass=-999'", "--na rate=inf"]
    assert all(flag in err for flag in flags)
    code, out, _ = check(" ".join(flags))
    assert code == 0
    assert "body mass continuous 2%" in out
    assert "id left out identifier" in out
    assert "without 'risk'" in out


def test_flags_declare_types(check):
    _, out, _ = check("--na=-999,inf --nominal risk --ordinal 'town, now=Rome,Bonn,Oslo' --keep id")
    assert "Rome < Bonn < Oslo" in out
    assert "risk nominal (declared)" in out
    assert "id continuous" in out


def test_the_pipeline_file_reads_the_same_table_and_is_not_overwritten(check, file):
    target = file.parent / "work" / "p.toml"
    assert check(f"--na=-999,inf -o {target}")[0] == 0
    data = tomllib.loads(target.read_text())["data"]
    assert data.pop("path") == "../t.csv"
    again, first = hs.read(file, **data), hs.read(file, na=[-999, np.inf])
    np.testing.assert_array_equal(again.values, first.values)
    assert again.notes == ()
    target.write_text("edited")
    assert check(f"--na=-999,inf -o {target}")[0] == 2
    assert target.read_text() == "edited"
