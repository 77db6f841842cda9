import os

import pytest
from support.storage import contents

import halfseen as hs
from halfseen._storage import atomic


def failing_replace(monkeypatch, step, error):
    steps, replace = iter(range(1000)), os.replace

    def flaky(source, target):
        if next(steps) == step:
            raise error
        replace(source, target)

    monkeypatch.setattr(atomic.os, "replace", flaky)


@pytest.fixture
def plain_report(monkeypatch):
    monkeypatch.setattr("halfseen._report.page.render", lambda result: "a report")


@pytest.mark.usefixtures("plain_report")
@pytest.mark.parametrize("error", [OSError("disk full"), KeyboardInterrupt()])
def test_a_failure_at_any_step_leaves_the_earlier_result(small_result, folder, monkeypatch, error):
    before = contents(folder)
    for step in range(len(before) + 6):
        with monkeypatch.context() as patch:
            failing_replace(patch, step, error)
            with pytest.raises((hs.HalfseenError, KeyboardInterrupt)):
                small_result.save(folder)
        assert contents(folder) == before


@pytest.mark.usefixtures("plain_report")
@pytest.mark.parametrize("step", [0, 1, 5, 8, 10, 12])
def test_a_killed_save_leaves_the_earlier_result(small_result, folder, monkeypatch, step):
    before = contents(folder)
    with monkeypatch.context() as patch:
        failing_replace(patch, step, SystemExit())
        patch.setattr(atomic, "_settle", lambda work: None)
        with pytest.raises(SystemExit):
            small_result.save(folder)
    assert hs.load(folder).graph is not None
    atomic.recover(folder)
    assert contents(folder) == before
