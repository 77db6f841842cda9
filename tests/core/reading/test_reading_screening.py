"""Copies, dependencies and gaps by design are found, and their look-alikes are not."""

import numpy as np
import pandas as pd
import pytest

import halfseen as hs


def chain(n=500, seed=0):
    """a -> b -> c and d -> e."""
    a, b, c, d, e = np.random.default_rng(seed).normal(size=(5, n))
    b, e = b + a, e + d
    return pd.DataFrame({"a": a, "b": b, "c": c + b, "d": d, "e": e})


def items(n=600, p=12, seed=0):
    rng = np.random.default_rng(seed)
    latent = rng.normal(size=(n, 1)) + rng.normal(size=(n, p))
    return pd.DataFrame(np.digitize(latent, [-1.5, -0.5, 0.5, 1.5]) + 1.0).add_prefix("q")


def holed(frame, share, seed=1):
    return frame.mask(np.random.default_rng(seed).random(frame.shape) < share)


def said(table, code):
    return {name for note in table.notes if note.code == code for name in note.variables}


def left_out(frame, **options):
    """The columns left out, which must not depend on the column order."""
    one, other = (set(hs.read(f, **options).left_out) for f in (frame, frame.iloc[:, ::-1]))
    assert one == other
    return one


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


@pytest.mark.parametrize(
    "derive",
    [
        lambda f: f.a + f.d,
        lambda f: f.mean(axis=1).round(2),
        lambda f: 2 * f.a - 0.5 * f.d + 3 * f.e.mean() + f.d * 2,
        lambda f: (f.a + f.e).astype(np.float32),
        lambda f: f.a + f.d + 1e9,
    ],
)
@pytest.mark.parametrize("gaps", [0, 0.2])
def test_a_total_is_left_out(derive, gaps):
    assert left_out(holed(chain().assign(s=derive), gaps)) == {"s"}


def test_a_difference_is_known_by_its_name():
    assert left_out(chain().assign(change=lambda f: f.c - f.a)) == {"change"}


@pytest.mark.parametrize("gaps", [0, 0.05])
def test_subscales_and_their_total(gaps):
    frame = holed(items(p=40), gaps)
    first, second = (frame.iloc[:, k : k + 8].sum(axis=1, skipna=False) for k in (0, 8))
    assert left_out(frame.assign(f=first, g=second, h=first + second)) == {"f", "g", "h"}


def test_a_total_in_a_wide_table_with_no_complete_row():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(1000, 80))).add_prefix("x")
    assert left_out(holed(frame.assign(s=frame.x1 + frame.x2 + frame.x3), 0.2)) == {"s"}
    assert left_out(frame.head(60).assign(s=frame.x1 + frame.x2)) == {"s"}


def test_shares_and_dummies_lose_one_member():
    rng = np.random.default_rng(0)
    shares = pd.DataFrame(rng.dirichlet([2, 3, 4], 500).round(3), columns=[*"xyz"])
    dummies = pd.get_dummies(rng.choice([*"pqrs"], 500))
    gone = left_out(pd.concat([chain(), shares, dummies], axis=1))
    assert (len(gone), len(gone & {*"xyz"}), len(gone & {*"pqrs"})) == (2, 1, 1)


def test_what_a_nominal_variable_determines_is_left_out():
    town = pd.Series(np.random.default_rng(0).choice([*"pqrstu"], 500))
    land = town.map(dict(zip("pqrstu", "xxyyzz", strict=True)))
    code = town.map(dict(zip("pqrstu", [3, 1, 2, 6, 5, 4], strict=True)))
    assert left_out(chain().assign(town=town, land=land, code=code)) == {"land", "code"}
    assert len(left_out(chain().assign(town=town, again=town + "!"))) == 1


def test_a_ratio_is_named_and_kept():
    frame = chain()
    height, weight = (170 + 7 * frame.d).round(1), (75 * np.exp(frame.e / 7)).round(1)
    frame = frame[[*"abc"]].assign(h=height, w=weight, i=(weight / (height / 100) ** 2).round(1))
    table = hs.read(holed(frame, 0.1))
    assert (table.left_out, said(table, "dependent")) == ({}, {"h", "w", "i"})


@pytest.mark.parametrize("shape", [(15, 30), (10, 9), (40, 40), (60, 400)])
def test_a_short_rank_is_no_dependency(shape):
    noise = np.random.default_rng(0).normal(size=shape).round(2)
    assert hs.read(noise).notes == ()
    assert not said(hs.read(noise > 0), "dependent")


def test_a_pair_never_seen_together_is_untestable():
    frame = chain()
    frame.loc[:249, "a"] = frame.loc[250:, "c"] = np.nan
    table = hs.read(frame)
    assert said(table, "never-together") == {"a", "c"}
    assert np.argwhere(table.untestable).tolist() == [[0, 2], [2, 0]]


@pytest.mark.parametrize(
    ("levels", "asked"), [([0, 1], [1]), ([1, 2, 3], [2]), ([*"pqrs"], ["p", "s"])]
)
def test_a_subgroup_question_gets_its_gate(levels, asked):
    frame = chain().assign(g=np.random.default_rng(3).choice(levels, 500))
    table = hs.read(holed(frame.assign(c=frame.c.where(frame.g.isin(asked))), 0.1))
    assert {column.name: column.gate for column in table.columns if column.gate} == {"c": "g"}
    assert said(table, "subgroup") == {"c"}


def test_gaps_that_only_depend_on_values_have_no_gate():
    frame = chain().assign(
        grade=lambda f: np.digitize(f.a, [-1, 0, 1]), rare=np.arange(500) < 4, a=np.nan
    )
    frame.loc[frame.grade == 0, "b"] = frame.loc[frame.d < 0, "e"] = frame.loc[:99, "c"] = np.nan
    assert not said(hs.read(frame), "subgroup")
