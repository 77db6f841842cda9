import pytest
from support.conformance import CRASHES, FAULTS, check_named, checks_in
from support.scores import Plain

from halfseen.testing import _scores, check_method


@pytest.mark.parametrize("name", checks_in(_scores))
def test_check_catches_its_fault(name):
    check = check_named(name, FAULTS[name])
    with pytest.raises(CRASHES.get(name, AssertionError)):
        check(FAULTS[name])


def test_a_sound_score_in_plain_python_passes():
    assert {outcome.verdict for outcome in check_method(Plain)} == {"passed"}
