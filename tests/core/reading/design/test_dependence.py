import numpy as np
import pandas as pd
import pytest
from support.designs import diary, note, schools

import halfseen as hs


def doubts(frame, **options):
    return [n.message for n in hs.read(frame, **options).notes if n.code.startswith("design")]


def series(n=300, carry=0.8):
    from scipy.signal import lfilter

    noise = np.random.default_rng(0).standard_normal((n, 4))
    return pd.DataFrame(lfilter([1], [1, -carry], noise, axis=0), columns=[*"abcd"])


@pytest.mark.parametrize(
    ("name", "label"), [("school", int), ("clinic_id", int), ("v7", int), ("v7", "K{}".format)]
)
def test_groups_by_name_by_runs_or_by_codes(name, label):
    frame = schools()
    frame = frame.drop(columns="school").assign(**{name: frame["school"].map(label)})
    table = hs.read(frame)
    assert (table.design.group, table.design.groups) == (name, 60)
    assert "--independent" in note(table, "design")


def test_a_guess_can_be_overruled():
    for options in ({"independent": True}, {"keep": ["school"]}, {"drop": ["school"]}):
        assert not hs.read(schools(), **options).design


def test_the_finer_of_two_levels():
    frame = schools(200, 6)
    assert hs.read(frame.assign(district=frame["school"] // 10)).design.group == "school"


@pytest.mark.parametrize("seed", range(6))
def test_sound_tables_raise_no_alarm(seed):
    frame, rng = hs.simulate("survey", seed=seed).data, np.random.default_rng(seed)
    n = len(frame)
    frame = frame.assign(
        site=rng.integers(40, size=n),
        weight=rng.normal(75, 14, n).round(1),
        time=rng.lognormal(size=n),
        status=rng.choice(["single", "married"], n),
        date=pd.date_range("2020-01-01", periods=n),
    )
    assert not doubts(frame)
    for key in ("age", "bmi", "area"):
        ordered = frame.drop(columns="date").sort_values(key)
        assert not doubts(ordered.rename(columns={key: "v1"}))
    assert not doubts(hs.simulate("categorical", seed=seed).complete)


def test_waves_but_not_a_reaction_time():
    assert hs.read(diary()).design.time == "wave"
    frame = diary().assign(wave=np.random.default_rng(0).lognormal(size=1200))
    assert hs.read(frame.rename(columns={"wave": "time"})).design.time is None


def test_a_repeated_wave_is_asked_about():
    frame = pd.concat([diary(), diary().head(1)], ignore_index=True)
    assert "--time wave" in note(hs.read(frame), "design-unclear")


def test_a_dated_series_is_taken_and_an_undated_one_asked_about():
    dated = series().assign(date=pd.date_range("2020-01-01", periods=300).astype(str))
    assert hs.read(dated.sample(frac=1, random_state=0)).design.time == "date"
    [message] = doubts(series())
    assert "--time row" in message
    assert hs.read(series(), time="row").design.lagged


@pytest.mark.parametrize("copied", [300, 100])
def test_copies_count_once(copied):
    frame = series(carry=0)
    estimate = hs.correlate(pd.concat([frame, frame.head(copied)]))
    assert (estimate.n, estimate.information) == (300 + copied, 300)
    np.testing.assert_allclose(estimate.matrix, hs.correlate(frame).matrix, atol=0.01)
