import pytest
from pydantic import Field
from support.conformance import BUILT_IN, FAULTS, Distance, Undescribed, dissimilarity

import halfseen as hs
from halfseen import plugin
from halfseen.testing import check_method, checks_for


def test_each_check_has_a_fault_to_catch():
    assert {check.name for method in BUILT_IN for check in checks_for(method)} == set(FAULTS)


def verdicts(method):
    return {outcome.check: outcome.verdict for outcome in check_method(method)}


def test_a_fault_fails_its_own_check_only():
    assert set(verdicts(Distance).values()) == {"passed"}
    assert [c for c, v in verdicts(Undescribed).items() if v != "passed"] == ["is_described"]


def test_a_method_that_refuses_everything_fails_unless_it_lacks_a_dependency():
    class Lacking(hs.HalfseenError, ImportError):
        pass

    for error, verdict in ((hs.HalfseenError, "failed"), (Lacking, "skipped")):

        def refuse(_, error=error):
            raise error("No.")

        assert verdicts(dissimilarity(refuse))["returns_what_its_kind_must"] == verdict


def test_a_class_with_a_required_option_is_checked_as_an_instance():
    class Powered(Distance):
        """It has no default."""

        power: int = Field(description="A power")

    assert set(verdicts(Powered).values()) == {"skipped"}
    assert set(verdicts(Powered(power=2)).values()) == {"passed"}


@pytest.mark.parametrize("thing", ["pc", plugin.Method, 3])
def test_only_methods_have_checks(thing):
    with pytest.raises(hs.HalfseenError, match="is not a method"):
        checks_for(thing)
