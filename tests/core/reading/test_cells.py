import pytest
from support.files import saved

import halfseen as hs


def test_a_mark_that_may_be_either_is_not_guessed(tmp_path):
    rows = [f"{i * 7 % 5};{amount}" for i, amount in enumerate(["1.250", "980", "2.400"] * 5)]
    path = saved(tmp_path, "\n".join(["kids;rent", *rows]))
    with pytest.raises(hs.HalfseenError, match=r"'1\.250'.*--decimal"):
        hs.read(path)
    assert hs.read(path, decimal=",").values[:3, 1].tolist() == [1250, 980, 2400]
    assert hs.read(path, decimal=".").values[:3, 1].tolist() == [1.25, 980, 2.4]
