"""Results stay as recorded, unless a change means to move them; see `jobs.py`."""

import json
import runpy
from pathlib import Path

import pytest

JOBS = runpy.run_path(Path(__file__).with_name("jobs.py"))
PINNED = json.loads(JOBS["PINNED"].read_text())
SAMPLED = (
    "copula",
    "analyze",
    "impute survey",
    "impute causal",
    "impute groups",
    "discover",
    "cluster",
)


@pytest.mark.parametrize("case", JOBS["CASES"])
def test_result_is_as_recorded(case):
    # The sampler works in single precision, so another processor gives it other draws.
    tolerance = 0.04 if any(word in case for word in SAMPLED) else 1e-4
    found = JOBS["run"](case)
    assert found.keys() == PINNED[case].keys()
    for key, values in PINNED[case].items():
        inexact = values and isinstance(values[0], float)
        assert found[key] == (pytest.approx(values, abs=tolerance) if inexact else values), key
