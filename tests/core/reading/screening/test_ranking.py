from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from support.screening import bmi, bodies, chain, left_out


def always_last(*columns):
    """Whether the last column is the one left out, however the three are numbered."""
    return all(
        left_out(pd.DataFrame(dict(zip(names, columns, strict=True)))) == {names[-1]}
        for names in permutations(["x1", "x2", "x3"])
    )


@pytest.mark.parametrize("decimals", [0, 1, 12])
@pytest.mark.parametrize("units", [(1, 1, 1e4), (100, 1, 1), (2.54, 0.4536, 703)])
def test_bmi_is_known_without_its_name(decimals, units):
    exact = bodies(decimals=12)
    height, weight = exact.Height / units[0], exact.Weight / units[1]
    index = units[2] * weight / height**2
    height = height.round(decimals + 2 * (units[0] == 100))
    assert always_last(height, weight.round(decimals), index.round(max(decimals, 1)))


def test_the_digits_tell_a_product_from_a_quotient():
    frame = bodies()
    assert always_last(frame.Height, frame.Pulse, (frame.Height * frame.Pulse).round(1))
    assert always_last(frame.Height, frame.Pulse, (frame.Height / frame.Pulse).round(4))


def test_the_gaps_tell_a_difference_from_a_total():
    frame = chain()
    before, after = frame.a.mask(frame.index < 20), frame.c.mask(frame.index > 480)
    assert always_last(before, after, after - before)


def test_a_name_decides_where_the_numbers_cannot():
    a, b = np.random.default_rng(0).lognormal(3, 0.3, (2, 300))
    assert left_out(pd.DataFrame({"total": a * b, "hdl": a, "x": b})) == {"total"}
    assert left_out(pd.DataFrame({"total": a * b, "hdl": a, "chol_ratio": b})) == {"chol_ratio"}


def test_a_copy_of_a_derived_column_goes_with_it():
    frame = bodies().assign(BMI=bmi, obese=lambda f: f.BMI >= 30)
    assert left_out(frame) == {"BMI", "obese"}
