"""Only tests that call `need` use R; they are skipped where it lacks their package."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import halfseen as hs
from halfseen_oracle import bridge, recording, replay


@pytest.fixture
def need():
    def require(package):
        try:
            bridge.version(package)
        except bridge.NotInstalled as error:
            pytest.skip(str(error).splitlines()[0])

    return require


@pytest.fixture
def bare_r(monkeypatch):
    """An R that has no package."""
    bridge.version.cache_clear()
    monkeypatch.setattr(bridge, "_call", lambda _, given: "4.2" * (given["package"] == "base"))
    yield
    bridge.version.cache_clear()


@pytest.fixture
def frame():
    values = np.random.default_rng(0).standard_normal((150, 5))
    values[:, 2] += values[:, 0] + values[:, 1]
    values[:, 3] += values[:, 2]
    values[::9, 1] = values[::7, 4] = np.nan
    return pd.DataFrame(values, columns=['a"); stop("x', "b`; q()", "c ~ .", "=1+2", "naïve\\"])


@pytest.fixture
def python():
    def run(code, **environment):
        line = [sys.executable, "-c", code]
        return subprocess.run(line, capture_output=True, text=True, env=os.environ | environment)

    return run


@pytest.fixture
def wrong():
    def swap(key, function, change):
        """The built-in, with its function's result changed."""
        base = type(hs.method(*key.split(".")))

        def call(self, *arguments, **options):
            return change(getattr(base, function)(self, *arguments, **options))

        return {key: type(base)("Wrong", (base,), {"__module__": __name__, function: call})}

    return swap


@pytest.fixture
def spoil(monkeypatch):
    def patch(key, function, change):
        """Change the result of the built-in itself, with no swap."""
        base = type(hs.method(*key.split(".")))
        right = getattr(base, function)
        monkeypatch.setattr(base, function, lambda *given, **more: change(right(*given, **more)))

    return patch


@pytest.fixture
def shrunk():
    def by(share):
        def change(found):
            eye = np.eye(len(found.names))
            return replace(found, correlations=(1 - share) * found.correlations + share * eye)

        return change

    return by


@pytest.fixture
def disagreements():
    def of(check, swap=None):
        """What disagrees in a replay that must fail without a crash, as "case: quantity"."""
        report = replay(only=check, swap=swap)
        assert report.verdict == "failed", report
        assert not report.counts["ERROR"], report
        return {f"{f.case}: {f.quantity}" for f in report.findings if f.verdict == "DISAGREES"}

    return of


@pytest.fixture
def answers():
    return lambda check: [
        e.answer for e in recording.read(recording.SHIPPED)[1] if e.check == check
    ]
