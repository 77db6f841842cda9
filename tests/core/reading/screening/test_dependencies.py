import numpy as np
import pandas as pd
import pytest
from support.screening import chain, holed, left_out, said

import halfseen as hs


def items(n=600, p=12, seed=0):
    rng = np.random.default_rng(seed)
    latent = rng.normal(size=(n, 1)) + rng.normal(size=(n, p))
    return pd.DataFrame(np.digitize(latent, [-1.5, -0.5, 0.5, 1.5]) + 1.0).add_prefix("q")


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
