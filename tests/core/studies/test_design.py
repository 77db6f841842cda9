import pytest
from support.studies import PC, TESTS, study

import halfseen as hs
from halfseen._studies.design import StudyOptions, resolve
from halfseen._studies.running import _given


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"replicate": 3}, "Did you mean 'replicates'"),
        ({"methods": {"m": {"serch": "pc"}}}, "method 'm'.*Did you mean 'search'"),
        ({"methods": [PC]}, r"under \[methods.LABEL\]"),
        ({"methods": {"m": {"k": 2}}}, "would be ignored"),
        ({"simulators": {"name": "causal", "rate": 0.1}}, "'rate' .* would be ignored"),
        ({"simulators": {"name": "asia", "vary": {"n": 5}}}, r"vary\.n cannot be 5"),
        ({"simulators": {"name": "asia", "n": 9, "vary": {"n": [5]}}}, "both set and varied"),
        ({"simulators": ["asia", "asia"]}, "listed twice"),
        ({"simulators": "groups"}, "needs the true dag"),
        ({"metrics": ["shd", "shd"]}, "Two metrics"),
        ({"pool": ["rat"]}, "Did you mean 'rate'"),
        ({"scheduler": "nonsense://"}, "jobs would be ignored"),
    ],
)
def test_a_mistake_is_named_before_any_work(out, change, message):
    with pytest.raises(hs.HalfseenError, match=message):
        study(out=out, **change)
    assert not out.exists()


@pytest.mark.parametrize(("name", "methods"), [("causal-graphs", 8), ("variable-clusters", 5)])
def test_the_papers_study_files_are_valid(name, methods):
    keys, base = _given(TESTS.parent / "examples" / "studies" / f"{name}.toml")
    assert len(resolve(StudyOptions(**keys), base).methods) == methods
