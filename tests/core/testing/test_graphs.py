import pytest
from support.conformance import FAULTS, check_named, checks_in

from halfseen.testing import _graphs


@pytest.mark.parametrize("name", checks_in(_graphs))
def test_check_catches_its_fault(name):
    check = check_named(name, FAULTS[name])
    with pytest.raises(AssertionError):
        check(FAULTS[name])
