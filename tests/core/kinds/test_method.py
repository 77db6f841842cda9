import pytest
from support.careless import CHAIN, blamed, careless

import halfseen as hs
from halfseen.plugin import CITest, Simulator


def test_the_blame_stays_with_a_method_that_another_called():
    test = careless(CITest, "bind", lambda *_: lambda queries: None)
    with blamed("test", r"a fault in support\.careless") as caught:
        hs.discover(CHAIN, search="pc", test=test)
    assert "'pc'" not in str(caught.value)


def test_an_error_within_a_method_keeps_its_traceback():
    with pytest.raises(ZeroDivisionError):
        hs.simulate(careless(Simulator, "simulate", lambda _: 1 / 0))
