import subprocess
import sys

import pytest
from support.command_line import run


def test_help_loads_no_numerical_library():
    line = [sys.executable, "-X", "importtime", "-m", "halfseen", "analyze", "--help"]
    done = subprocess.run(line, capture_output=True, text=True, check=True)
    loaded = {row.split("|")[-1].strip() for row in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "pandas", "numba", "scipy"}


@pytest.mark.parametrize(
    ("flag", "message"), [("--set=alpha", "must look like"), ("--search=pcc", "Did you mean 'pc'")]
)
def test_bad_input_exits_2_with_no_traceback(table_file, flag, message):
    done = run("discover", table_file, flag)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr
