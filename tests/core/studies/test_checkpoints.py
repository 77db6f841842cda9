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


DEFAULTS = {"simulators": {"name": "asia", "n": 70}, "metrics": ["shd"], "seed": 4, "jobs": 1}


@pytest.fixture
def older(out):
    """One replicate of the default pipeline, as version 0.1.0 left it."""
    record = json.loads((TESTS / "core/stored_study_1/study.json").read_text())
    estimator = hs.method("estimator", "copula").model_dump() | {"max_sweeps": 2048}
    steps = {
        "estimator": {"name": "copula"} | estimator,
        "search": {"name": "order", "penalty": None, "restarts": 10, "compare": True},
    }
    design = record["design"]
    design |= {"methods": {"usual": steps}, "metrics": {"shd": {"name": "shd"}}}
    design["missingness"].pop()
    line = {"simulator": 0, "missingness": 0, "replicate": 0, "seed": 56748075238496}
    out.mkdir()
    (out / "study.json").write_text(json.dumps(record | {"replicates": 1}))
    (out / "replicates.jsonl").write_text(json.dumps(line | {"scores": {"usual": {"shd": 99}}}))
    return DEFAULTS | {"missingness": {"name": "mcar", "rate": 0.1}, "out": out}


def test_a_study_of_format_1_resumes_though_the_defaults_have_moved(older):
    with pytest.warns(hs.HalfseenWarning, match=r"made with \{'halfseen': '0\.1\.0'"):
        resumed = hs.study(**older, methods={"usual": {"search": "order"}}, replicates=2)
    assert (resumed.table["value"] == 99).tolist() == [True, False]
    again = hs.study(**older, methods={"usual": {"search": "order"}}, replicates=3)
    assert again.table["value"].tolist()[:2] == resumed.table["value"].tolist()


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ({"estimator": {"name": "copula", "max_sweeps": 4096}}, "max_sweeps was 2048"),
        ({"search": {"name": "order", "restarts": 3}}, "restarts was 10"),
        ({"estimator": "kendall"}, "estimator"),
        ({"search": "pc"}, "search"),
        ({"score": "bde"}, "score"),
        ({"imputer": "mean"}, "imputer"),
    ],
)
def test_a_study_of_format_1_that_really_changed_is_refused(older, steps, message):
    with pytest.raises(hs.HalfseenError, match=f"has changed.*{message}"):
        hs.study(**older, methods={"usual": steps}, replicates=2)


def test_an_option_that_the_user_set_and_then_took_out_is_a_change(older):
    file = older["out"] / "study.json"
    file.write_text(file.read_text().replace('"restarts": 10', '"restarts": 3'))
    with pytest.raises(hs.HalfseenError, match="restarts was 3"):
        hs.study(**older, methods={"usual": {"search": "order"}}, replicates=2)
