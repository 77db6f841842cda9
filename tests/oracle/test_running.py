"""Comparing with live R, and replaying."""

import numpy as np
import pytest

import halfseen as hs
from halfseen_oracle import compare, replay


def test_a_table_of_ones_own_is_compared_recorded_and_replayed(need, frame, tmp_path):
    need("base")
    frame["site"] = np.resize(["north", "east", "west"], len(frame))
    live = compare(frame, only=["base"], record=tmp_path / "own.json", drop=[frame.columns[0]])
    assert live, live
    assert "'site'" in live.notes[0]
    assert replay(tmp_path / "own.json", only=["base"]).findings == live.findings
    assert not compare(frame, swap={"estimator.kendall": "pearson"})


def test_a_check_that_the_table_cannot_serve_is_skipped(need, frame):
    need("norm")
    frame.iloc[:75, 0] = frame.iloc[75:, 3] = np.nan
    report = compare(frame, only=["em"])
    assert report.verdict == "nothing checked"
    assert "complete rows" in report.findings[0].remark


def test_a_missing_package_leaves_an_earlier_recording_whole(bare_r, tmp_path):
    (tmp_path / "kept.json").write_text("earlier")
    with pytest.raises(hs.HalfseenError, match="R lacks 'norm'"):
        compare(only="norm", record=tmp_path / "kept.json")
    assert (tmp_path / "kept.json").read_text() == "earlier"


def test_a_crash_is_a_finding_and_the_rest_goes_on(wrong):
    swap = wrong("mds.classical", "embed", lambda found: 1 / 0) | {"clustering.forgy": "forgy"}
    report = replay(swap=swap)
    assert report.verdict == "failed"
    assert {(f.check, f.verdict) for f in report.findings} == {
        ("cmdscale", "ERROR"),
        ("forgy", "agrees"),
        ("forgy", "by design"),
    }
    assert "ZeroDivisionError" in repr(report)
