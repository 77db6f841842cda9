"""The verdict and the saved report."""

import json

import numpy as np
import pytest

from halfseen_oracle import Finding, Report, replay


def test_the_saved_report_is_strict_json(tmp_path):
    replay(only="fisher-z").save(tmp_path / "report.json")
    saved = json.loads((tmp_path / "report.json").read_text(), parse_constant=pytest.fail)
    assert (saved["verdict"], saved["source"]) == ("passed", "recording")
    assert {"pcalg", "halfseen"} <= set(saved["versions"])
    assert saved["findings"][0]["difference"] <= saved["findings"][0]["tolerance"] == 1e-9


@pytest.mark.parametrize("difference", [np.inf, np.nan])
def test_a_difference_that_is_not_finite_is_saved_as_null(tmp_path, difference):
    finding = Finding("ida", "pcalg", "case", "DISAGREES", "effects", difference, 1e-9)
    Report((finding,), {}, "recording").save(tmp_path / "report.json")
    saved = json.loads((tmp_path / "report.json").read_text())
    assert (saved["verdict"], saved["findings"][0]["difference"]) == ("failed", None)
