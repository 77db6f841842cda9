import pytest
from support.conformance import BROKEN_PROMISES, CRASHES, FAULTS, check_named, checks_in

from halfseen.testing import _common


@pytest.mark.parametrize("name", checks_in(_common))
def test_check_catches_its_fault(name):
    check = check_named(name, FAULTS[name])
    with pytest.raises(CRASHES.get(name, AssertionError)):
        check(FAULTS[name])


@pytest.mark.parametrize("method", BROKEN_PROMISES.values(), ids=BROKEN_PROMISES)
def test_what_the_pipeline_would_refuse_fails(method):
    check = check_named("returns_what_its_kind_must", method)
    with pytest.raises(AssertionError, match=f"The {method.label()} returned"):
        check(method)
