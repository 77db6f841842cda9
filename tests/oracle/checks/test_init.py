"""Every check, against R's recorded answers."""

from pathlib import Path

import pytest

from halfseen_oracle import replay
from halfseen_oracle.checks import CHECKS

BY_DESIGN = {
    "forgy": {"a centre far away"},
    "fisher-z": {"six rows"},
    "fci-sampled": {"120 tables"},
    "copula-mar": {"y missing where x < 0"},
    "proxscal": {"normal, interval"},
    "indices": {"singletons"},
    "adjusted-rand": {"singletons"},
    "pooling": {"equal estimates"},
}


@pytest.mark.parametrize("name", [check.name for check in CHECKS])
def test_agrees_with_r_or_says_why_not(name):
    report = replay(only=[name])
    assert report, report
    assert not report.counts["skipped"]
    differing = [finding for finding in report.findings if finding.verdict == "by design"]
    assert {finding.case for finding in differing} == BY_DESIGN.get(name, set())
    assert all(
        finding.remark and finding.difference <= finding.tolerance < 1 for finding in differing
    )


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.name)
def test_each_check_has_a_test_in_which_it_fails(check):
    tests = Path(__file__).with_name(f"test_{check.__module__.rpartition('.')[2]}.py")
    assert f'disagreements("{check.name}"' in tests.read_text()
