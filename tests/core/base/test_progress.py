import signal
import subprocess
import sys

import pytest
from support.command_line import COMMAND


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_long_work_shows_progress_and_ctrl_c_stops_it(table_file):
    endless = [*COMMAND, "correlate", str(table_file), "--set=estimator.min_sweeps=1000000000"]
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
