import subprocess
import sys


def test_the_package_runs_as_the_command():
    done = subprocess.run(
        [sys.executable, "-m", "halfseen", "--help"], capture_output=True, check=True
    )
    assert b"discover" in done.stdout
