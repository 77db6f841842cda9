import pytest
from support.questionnaires import wellbeing

import halfseen as hs


@pytest.mark.parametrize(
    ("scales", "message"),
    [
        ({"s": ["stress_1", "stres_2"]}, "Unknown item of the scale 's'.*Did you mean 'stress_2'"),
        (
            {"s": ["stress_1", "mood_1"], "m": ["mood_1", "mood_2"]},
            "'mood_1' is in both 's' and 'm'",
        ),
        ({"s": ["mood_1", "mood_1"]}, "twice in 's'"),
        ({"age": ["mood_1", "mood_2"]}, "has the name of a column"),
        ({"s": []}, "has no items"),
        ({"s": ["mood_1", "town"]}, "must be ordered"),
        ({"s": ["mood_1", "same"]}, "was left out"),
        ("all", "a Partition, or a dict"),
    ],
)
def test_scales_that_cannot_be(scales, message):
    frame = wellbeing(n=300)[0].assign(town=[*"abc"] * 100, same=1)
    with pytest.raises(hs.HalfseenError, match=message):
        hs.discover(frame, scales=scales)


def test_an_item_is_not_a_node():
    frame, scales = wellbeing(n=300)
    message = "'mood_1' is an item of the scale 'mood'"
    with pytest.raises(hs.HalfseenError, match=message):
        hs.discover(frame, scales=scales, outcomes=["mood_1"])
    with pytest.raises(hs.HalfseenError, match=message):
        hs.discover(frame, scales=scales).explain("mood_1", "sleep")
