import pytest
from support.conformance import CRASHES, FAULTS, check_named, checks_in

from halfseen.testing import _studies


@pytest.mark.parametrize("name", checks_in(_studies))
def test_check_catches_its_fault(name):
    check = check_named(name, FAULTS[name])
    with pytest.raises(CRASHES.get(name, AssertionError)):
        check(FAULTS[name])
