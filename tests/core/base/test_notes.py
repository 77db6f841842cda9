import pytest

import halfseen as hs
from halfseen._base.notes import announce
from halfseen.plugin import Note


def test_one_warning_has_each_guess_and_warning_once():
    notes = [Note("a", "Thin."), Note("b", "Fine.", level="info"), Note("c", "Odd.", level="guess")]
    with pytest.warns(hs.HalfseenWarning) as caught:
        announce(notes * 2)
    assert [str(one.message) for one in caught] == ["warning: Thin.\nguess: Odd."]
