import numpy as np
import pandas as pd
import pytest
from support.designs import diary

import halfseen as hs


def steps(frame, **options):
    return hs.read(frame, group="person", time="wave", **options).design.rows.previous


@pytest.mark.parametrize(
    "labels",
    [
        [0, 3, 6, 12, 24, 48],
        ["T1", "T2", "T3", "T4", "T5", "T10"],
        ["Baseline", "2 weeks", "month 1", "6 months", "1 year", "2yrs"],
        ["2020-01-05", "2020-02-01", "2020-03-09", "2020-04-01", "2020-09-01", "2021-01-01"],
    ],
)
def test_any_shared_schedule_gives_the_same_waves(labels):
    frame = diary(40).sample(frac=0.9, random_state=1)
    assert (steps(frame.assign(wave=np.array(labels)[frame["wave"] - 1])) == steps(frame)).all()


def test_peoples_own_dates_give_the_same_waves_and_skips():
    frame, rng = diary(40).sample(frac=0.85, random_state=1), np.random.default_rng(0)
    days = 30 * frame["wave"] + 11 * frame["person"] + rng.integers(-3, 4, len(frame))
    dated = frame.assign(wave=pd.Timestamp("2020-01-01") + pd.to_timedelta(days, unit="D"))
    assert (steps(dated) == steps(frame)).all()


def test_labels_with_no_order_need_one():
    frame = diary(40, 3)
    named = frame.assign(wave=np.array(["oak", "ash", "elm"])[frame["wave"] - 1])
    with pytest.raises(hs.HalfseenError, match="order of the times"):
        steps(named)
    assert (steps(named, ordinal={"wave": ["oak", "ash", "elm"]}) == steps(frame)).all()
