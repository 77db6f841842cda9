from support.effects import exact, weights_of

import halfseen as hs


def test_an_undecided_direction_is_said_plainly():
    effect = hs.discover(exact(weights_of("ab", "bc"))[0], search="pc").effect("a", "c")
    assert effect.table["adjustment"].tolist() == [None, ()]
    assert "not identified" in repr(effect)
    assert "no directed path" in repr(effect)
