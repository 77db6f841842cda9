import pytest
from support.pictures import PICTURES

import halfseen as hs
from halfseen._report.pictures import available


def test_a_result_offers_every_picture(pictured_result):
    assert list(available(pictured_result)) == PICTURES.split()


def test_a_wrong_picture_or_option_is_named(pictured_result):
    with pytest.raises(hs.HalfseenError, match="Did you mean 'heatmap'"):
        pictured_result.plot("heat map")
    with pytest.raises(hs.HalfseenError, match="Did you mean 'around'"):
        pictured_result.plot(round="=1+2")
    with pytest.raises(hs.HalfseenError, match="Unknown variable 'nobody'"):
        pictured_result.plot(around="nobody")
