"""Whole commands, with their start-up. They have no peer, and their memory is not counted."""

import os
import subprocess
import sys
import tempfile
from functools import partial

from harness import Case, Work

import halfseen as hs


def command(*words: str, compiled: bool = True) -> Work:
    table = hs.simulate("causal").data

    def work() -> None:
        with tempfile.TemporaryDirectory() as folder:
            table.to_csv(f"{folder}/table.csv", index=False)
            environment = os.environ | ({} if compiled else {"NUMBA_CACHE_DIR": folder})
            line = [sys.executable, "-m", "halfseen", *words]
            subprocess.run(line, cwd=folder, env=environment, check=True, capture_output=True)

    return work


ANALYZE = partial(command, "analyze", "table.csv", "-o", "out")
CASES = [
    Case("halfseen --help", partial(command, "--help"), {}),
    Case("halfseen analyze, 1,000 x 20, with its report", ANALYZE, {}),
    Case("The same on the first run, which compiles", partial(ANALYZE, compiled=False), {}),
]
