import numpy as np
import pytest
from support.designs import diary, note, schools, trial

import halfseen as hs


def changed(frame, column, rows, value):
    return frame.assign(**{column: frame[column].mask(frame.index.isin(rows), value)})


@pytest.mark.parametrize(("value", "fault"), [(-1, "negative"), (np.nan, "missing, or no number,")])
def test_bad_weights_are_named_by_row(value, fault):
    frame = changed(schools().assign(w=2.0), "w", [3, 7], value)
    with pytest.raises(hs.HalfseenError, match=f"'w' is {fault} in rows 3, 7"):
        hs.read(frame, weight="w")


def test_a_person_twice_in_a_wave():
    with pytest.raises(hs.HalfseenError, match="Rows 6, 7 share their 'person' and 'wave'"):
        hs.read(changed(diary(), "wave", [7], 1), group="person", time="wave")
    with pytest.raises(hs.HalfseenError, match="name that column as group"):
        hs.read(diary().drop(columns="person"), time="wave")


def test_an_event_that_is_not_binary_needs_its_values():
    frame = changed(trial(), "died", [4, 9], 2)
    with pytest.raises(hs.HalfseenError, match=r"not binary.*'2' in rows 4, 9.*days=died=2"):
        hs.read(frame, censored={"days": "died"})
    ended = hs.read(frame, censored={"days": "died=1,2"}).design.rows.events["days"]
    assert (ended == (frame["died"] > 0)).all()


@pytest.mark.parametrize(
    "labels", [(1, 2), (False, True), ("no", "yes"), ("alive", "dead"), ("censored", "event")]
)
def test_the_usual_codes_of_an_event(labels):
    frame = trial()
    table = hs.read(frame.assign(died=np.array(labels)[frame["died"]]), censored={"days": "died"})
    assert (table.design.rows.events["days"] == frame["died"]).all()
    assert "died" not in table.names


def test_a_column_that_may_mark_either_is_not_guessed():
    with pytest.raises(hs.HalfseenError, match="not clear which rows of 'censored'"):
        hs.read(trial().rename(columns={"died": "censored"}), censored={"days": "censored"})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"group": "persn"}, "Did you mean 'person'"),
        ({"group": "person", "time": "person"}, "both group and time"),
        ({"time": "wave", "weight": "a"}, "lags cannot be weighted"),
        ({"group": "a"}, "Hardly any rows share"),
        ({"censored": {"a": "a"}}, "cannot be a variable too"),
    ],
)
def test_declarations_that_cannot_hold(options, message):
    with pytest.raises(hs.HalfseenError, match=message):
        hs.read(diary(), **options)


def test_a_row_without_a_group_is_kept_as_its_own():
    table = hs.read(changed(schools(), "school", [0, 1], np.nan), group="school")
    assert (table.n, table.design.groups) == (900, 62)
    assert "rows 0, 1" in note(table, "no-group")
