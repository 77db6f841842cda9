import shlex
import sys
import warnings

import numpy as np
import pandas as pd
import pytest

from halfseen._cli import main


@pytest.fixture
def messy_file(tmp_path):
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
def check(monkeypatch, capsys, messy_file):
    def run(flags=""):
        monkeypatch.setattr(
            sys, "argv", ["halfseen", "check", str(messy_file), *shlex.split(flags)]
        )
        with pytest.raises(SystemExit) as ending, warnings.catch_warnings():
            main()
        out, err = capsys.readouterr()
        return ending.value.code, " ".join(out.split()), err

    return run
