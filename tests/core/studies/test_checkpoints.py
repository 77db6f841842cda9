import json
import shutil

import numpy as np
import pytest
from support.studies import CALLS, TESTS, counted, study

import halfseen as hs


def test_a_study_resumes_after_a_line_was_cut_short(out):
    whole = study(**counted(), out=out)
    lines = out / "replicates.jsonl"
    lines.write_bytes(b"\n".join(lines.read_bytes().splitlines()[:4])[:-9])
    assert "2 of 6 tables" in repr(hs.load(out))
    assert study(**counted(), out=out).table.equals(whole.table)
    assert len(CALLS) == 4
    assert hs.load(out).table.equals(whole.table)


def test_other_files_are_not_overwritten(tmp_path):
    (tmp_path / "results.csv").write_text("mine")
    with pytest.raises(hs.HalfseenError, match="but no study"):
        study(out=tmp_path)


def test_a_study_stored_in_format_1_opens(tmp_path):
    stored = hs.load(TESTS / "core/stored_study_1")
    assert stored.table["rate"].tolist() == [0.1] * 6 + [0.3] * 6
    assert stored.table["value"].tolist()[:3] == pytest.approx([6, 1, np.nan], nan_ok=True)
    assert stored.summary["failed"].sum() == 3
    folder = shutil.copytree(TESTS / "core/stored_study_1", tmp_path / "later")
    (folder / "study.json").write_text(json.dumps(stored.record | {"format": 99}))
    with pytest.raises(hs.HalfseenError, match="Upgrade"):
        hs.load(folder)
