import numpy as np
import pandas as pd
import pytest
from support.screening import bmi, bodies, holed, left_out

import halfseen as hs


def sales(n=500):
    rng = np.random.default_rng(0)
    return pd.DataFrame({"p": rng.lognormal(2, 1, n).round(2), "q": rng.poisson(3, n)})


def formulas(frame):
    return {name: str(formula) for name, formula in hs.read(frame).formulas.items()}


@pytest.mark.parametrize("gaps", [0, 0.15])
@pytest.mark.parametrize(
    ("derive", "formula"),
    [
        (bmi, "10000 x 'Weight' / 'Height'^2"),
        (lambda f: (703 * f.Weight / f.Height**2).round(3), "703 x 'Weight' / 'Height'^2"),
        (lambda f: (f.Weight / f.Height).round(3), "'Weight' / 'Height'"),
        (lambda f: (100 * f.Weight / f.Height).round(1), "100 x 'Weight' / 'Height'"),
        (
            lambda f: 0.007184 * f.Weight**0.425 * f.Height**0.725,
            "0.007184 x 'Height'^0.725 x 'Weight'^0.425",
        ),
        (lambda f: ((f.Height + f.Weight) / 2).round(), "('Height' + 'Weight') / 2"),
    ],
)
def test_a_formula_is_stated_in_round_numbers(derive, formula, gaps):
    assert formulas(holed(bodies().assign(y=derive), gaps)) == {"y": formula}


def test_a_product_may_have_zeros():
    assert formulas(sales().assign(y=lambda f: (f.p * f.q).round(2))) == {"y": "'p' x 'q'"}


def test_a_product_must_hold_where_a_factor_is_zero():
    frame = sales().assign(q=lambda f: f.q * (f.index % 3 > 0))
    assert not formulas(frame.assign(y=np.where(frame.q > 0, frame.p * frame.q, frame.index)))


@pytest.mark.parametrize(
    "derive", [bmi, lambda f: f.Height + f.Weight + f.Pulse], ids=["product", "sum"]
)
def test_unrounded_inputs_and_a_few_typing_errors_are_allowed(derive):
    frame = bodies(decimals=0).assign(y=derive(bodies(decimals=9)).round(1))
    frame.loc[:2, "Weight"] *= 10
    frame.loc[3, "Height"] /= 100
    frame.loc[4:5, "y"] += 9
    assert left_out(frame) == {"y"}


def test_two_formulas_of_the_same_parts():
    frame = bodies().assign(i=bmi, s=lambda f: np.sqrt(f.Height * f.Weight / 3600).round(2))
    assert left_out(frame) == {"i", "s"}


@pytest.mark.parametrize("noise", [0.01, 0.03, 0.1])
def test_allometry_is_no_formula(noise):
    scatter = np.random.default_rng(7).lognormal(0, noise, 500)
    assert not left_out(bodies().assign(y=lambda f: (bmi(f) * scatter).round(1)))


def test_a_formula_that_fails_in_many_rows_is_none():
    frame = bodies().assign(y=bmi)
    frame.loc[::8, "y"] += 1
    assert not left_out(frame)


def test_columns_that_are_mostly_zero_do_not_agree_by_that():
    rng = np.random.default_rng(0)
    assert not left_out(pd.DataFrame(rng.poisson(50, (2000, 4)) * (rng.random((2000, 1)) < 0.03)))
