import numpy as np
import pandas as pd
import pytest
from support.screening import bmi, bodies, chain, holed, left_out, said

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


def test_the_note_states_the_formula_and_counts_the_rows_against_it():
    frame = bodies().assign(BMI=bmi)
    assert "'BMI' = 10000 x 'Weight' / 'Height'^2. " in hs.read(frame).notes[-1].message
    frame.loc[:2, "Weight"] *= 10
    table = hs.read(frame)
    assert "'Height'^2, in all but 3 rows" in table.notes[-1].message
    assert (table.notes[-1].level, said(table, "dependent")) == ("guess", {*frame} - {"Pulse"})


def test_keep_puts_a_ratio_back_and_dropping_a_part_frees_it():
    frame = bodies().assign(BMI=bmi)
    table = hs.read(frame, keep=["BMI"])
    assert (table.left_out, table.formulas) == ({}, {})
    assert [(n.level, n.variables) for n in table.notes] == [
        ("warning", ("BMI", "Height", "Weight"))
    ]
    table = hs.read(frame, drop=["Weight"])
    assert ("BMI" in table.names, said(table, "dependent")) == (True, set())


def test_keeping_an_exact_total_leaves_out_a_part():
    table = hs.read(chain().assign(s=lambda f: f.a + f.d), keep=["s"])
    assert {(name, str(f)) for name, f in table.formulas.items()} in (
        {("a", "'s' - 'd'")},
        {("d", "'s' - 'a'")},
    )


def test_tiers_may_name_a_derived_column():
    tiers = [["Height"], ["Weight", "BMI"], ["Pulse"]]
    graph = hs.discover(bodies().assign(BMI=bmi), tiers=tiers, estimator="spearman")
    assert graph.names == ("Height", "Weight", "Pulse")


def test_a_product_among_many_columns():
    others = hs.simulate("causal", p=150, n=500).data
    assert left_out(others.join(bodies().assign(i=bmi))) == {"i"}


def test_a_nearly_exact_relation_is_named_and_kept():
    noise = np.random.default_rng(3).normal(0, 0.05, 500)
    table = hs.read(chain().assign(s=lambda f: f.a + f.d + noise))
    assert (table.left_out, said(table, "dependent")) == ({}, {"a", "d", "s"})


@pytest.mark.parametrize("shape", [(15, 30), (10, 9), (40, 40), (60, 400)])
def test_a_short_rank_is_no_dependency(shape):
    noise = np.random.default_rng(0).normal(size=shape).round(2)
    assert hs.read(noise).notes == ()
    assert not said(hs.read(noise > 0), "dependent")
