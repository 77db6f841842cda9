import numpy as np
import pandas as pd
import pytest
from support.screening import chain, holed, left_out, said

import halfseen as hs


@pytest.mark.parametrize(
    "copy",
    [
        lambda b: b,
        np.exp,
        np.negative,
        lambda b: np.exp(b).round(2),
        lambda b: b + 1e9,
        lambda b: b > 0,
        lambda b: pd.cut(b, [-99, -1, 1, 99], labels=["low", "medium", "high"]),
        lambda b: holed(b.to_frame(), 0.6).b,
    ],
)
def test_a_monotone_copy_is_left_out(copy):
    frame = chain().assign(again=lambda f: copy(f.b))
    assert left_out(frame) == {"again"}
    assert said(hs.read(frame), "copy") == {"b", "again"}


def test_copies_among_gaps_rare_events_and_many_columns():
    assert len(left_out(holed(chain().assign(b2=lambda f: f.b), 0.4)) & {"b", "b2"}) == 1
    rare = np.random.default_rng(0).random(5000) < 0.01
    assert left_out(chain(5000).assign(x=rare, y=~rare)) == {"y"}
    wide = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 200))).add_prefix("x")
    assert left_out(wide.assign(x200=wide.x7**3)) == {"x200"}


def test_keep_chooses_among_copies():
    frame = chain().assign(b2=lambda f: f.b)
    assert left_out(frame, keep="b2") == {"b"}
    assert left_out(frame, keep=["b", "b2"]) == set()


def test_similar_columns_are_no_copies():
    frame = chain()
    near = frame.b + np.random.default_rng(5).normal(0, 0.05, 500)
    frame = frame.assign(near=near, x=frame.c > 0, y=frame.c > 0.05).drop(columns="c")
    table = hs.read(frame)
    assert (table.left_out, said(table, "copy"), said(table, "dependent")) == ({}, set(), set())


def test_groups_that_lie_apart_are_a_cause_and_no_cut():
    rng = np.random.default_rng(0)
    sex, dose = rng.integers(0, 2, 1000), rng.lognormal(size=1000)
    hormone = 10 * sex + rng.normal(size=1000)
    frame = pd.DataFrame({"sex": sex, "hormone": hormone, "dose": dose, "high": dose > 4})
    assert set(hs.read(frame).left_out) == {"high"}
