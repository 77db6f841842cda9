"""Classes and functions are made inside functions, to travel by value as a notebook's do."""

import os
import signal
import subprocess
import sys
import threading
import time

import pytest

import halfseen as hs
from halfseen._base.workers import as_finished
from halfseen.plugin import Metric

STUDY = {
    "simulators": [{"name": "causal", "p": 5, "n": 120}],
    "methods": {"pearson": {"estimator": "pearson"}},
    "metrics": ["correlation-error"],
    "replicates": 6,
}


@pytest.fixture(scope="module")
def scheduler():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "allowed_failures": 0},
        silence_logs=50,
    ) as cluster:
        yield cluster.scheduler_address


def notebook_metric(fuse=None):
    class Mean(Metric):
        name, scores = "mean", "estimate"

        def score(self, found, truth):
            if fuse is not None and not fuse.exists():
                fuse.touch()
                os._exit(1)
            return found.correlations.mean()

    return {**STUDY, "metrics": [Mean, "correlation-error"]}


@pytest.mark.parametrize("where", ["processes", "dask"])
def test_the_table_is_the_same_anywhere_though_a_worker_dies(where, tmp_path, request):
    place = {"scheduler": request.getfixturevalue("scheduler")} if where == "dask" else {"jobs": 2}
    table = hs.study(notebook_metric(tmp_path / "fuse"), **place).table
    assert (tmp_path / "fuse").exists()
    assert table["value"].notna().all()
    assert table.equals(hs.study(notebook_metric(), jobs=1).table)


@pytest.mark.parametrize("where", ["processes", "dask"])
def test_a_task_that_always_kills_its_worker_is_given_up_alone(where, request):
    address = request.getfixturevalue("scheduler") if where == "dask" else None
    found = as_finished(lambda x: 2 * x or os._exit(1), range(3), 2, address, lambda x, why: "lost")
    assert dict(found) == {0: "lost", 1: 2, 2: 4}


def test_a_task_that_cannot_travel_is_explained():
    lock = threading.Lock()
    with pytest.raises(hs.HalfseenError, match="jobs=1"):
        list(as_finished(lambda x: lock.locked(), range(2), 2))


def test_an_address_that_is_none_is_explained():
    pytest.importorskip("distributed")
    with pytest.raises(hs.HalfseenError, match="No Dask scheduler"):
        hs.study(STUDY, scheduler="nonsense://")


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_killed_study_resumes_to_the_same_table(tmp_path):
    code = f"import halfseen; halfseen.study({STUDY}, replicates=10**4, jobs=1, out='.')"
    lines = tmp_path / "replicates.jsonl"
    with subprocess.Popen([sys.executable, "-c", code], cwd=tmp_path) as child:
        while child.poll() is None and not (lines.exists() and lines.stat().st_size > 400):
            time.sleep(0.005)
        child.kill()
    assert child.returncode == -signal.SIGKILL
    keys = {"replicates": len(hs.load(tmp_path).lines) + 3, "jobs": 1}
    assert hs.study(STUDY, **keys, out=tmp_path).table.equals(hs.study(STUDY, **keys).table)
