"""A study on two cores against the same on one, each as a whole command with its start-up."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from harness import Case, Work

STUDIES = Path(__file__).parents[2] / "examples" / "studies"


def command(name: str, replicates: int, jobs: int) -> Work:
    def work() -> None:
        with tempfile.TemporaryDirectory() as out:
            line = [sys.executable, "-m", "halfseen", "study", str(STUDIES / f"{name}.toml")]
            line += ["-o", out, f"--replicates={replicates}", f"--jobs={jobs}"]
            subprocess.run(line, check=True, capture_output=True)

    return work


CASES = [
    Case(
        f"Study {name}, {replicates} replicates, two cores",
        partial(command, name, replicates, 2),
        {"one core": partial(command, name, replicates, 1)},
    )
    for name, replicates in (("causal-graphs", 40), ("variable-clusters", 20))
]
