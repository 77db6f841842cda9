import subprocess
import sys

COMMAND = [sys.executable, "-m", "halfseen"]


def run(*words):
    return subprocess.run([*COMMAND, *map(str, words)], capture_output=True, text=True)
