import pytest
from support.columns import beside, cycle

import halfseen as hs


def test_dates_that_can_be_read_two_ways_are_refused():
    with pytest.raises(hs.HalfseenError, match="more than one way"):
        hs.read(beside(cycle("01/02/2024", "03/01/2024", "02/02/2024")), keep="x")
