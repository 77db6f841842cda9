import numpy as np
import pytest
from support.designs import diary, joined, note, schools

import halfseen as hs


def test_constants_clocks_and_the_calendar():
    frame = diary()
    start = np.random.default_rng(0).uniform(30, 70, 201)[frame["person"]]
    sex = (frame["person"] % 2).mask(frame.index == 5, 0)  # with one slip
    prices = np.array([0, 3.1, 1.7, 4.2, 0.3, 2.2, 5.9])[frame["wave"]]
    table = hs.read(frame.assign(sex=sex, age=start + 2 * frame["wave"], prices=prices))
    assert table.design.constant == {"sex": 0, "age": pytest.approx(2)}
    assert table.left_out["prices"] == "follows from 'wave'"
    assert [*table.design.lagged.values()] == [*"abc"]


def test_a_rare_event_is_not_constant():
    frame = diary()
    assert not hs.read(frame.assign(fall=1 * (frame.index % 200 == 3))).design.constant


def test_two_waves_have_no_lags():
    graph = hs.discover(diary(500, 2))
    assert "no lags" in note(graph.estimate.table, "no-lags")
    assert ("a", "b") in joined(graph)
    assert (graph.edges["lag"] == 0).all()


def test_intraclass_correlations():
    icc = hs.read(schools(600, 8)).design.icc
    assert icc == pytest.approx({"a": 0.5, "b": 1 / 2.36, "c": 3.25 / 4.25, "funds": 1}, abs=0.04)
