import numpy as np
import pandas as pd
import pytest
from support.imputing import codes
from support.screening import bmi, bodies, chain, holed

import halfseen as hs


@pytest.mark.parametrize("imputer", ["copula", "listwise", "da", "mean"])
def test_bmi_agrees_with_its_completed_parts(imputer):
    frame = holed(bodies().assign(BMI=bmi), 0.1)
    found = hs.impute(frame, imputer=imputer, jobs=1)
    for table in found.tables:
        given = frame.loc[table.index]
        pd.testing.assert_frame_equal(table.mask(given.isna()), given)
        assert table.notna().all().all()
        assert (table.BMI - 1e4 * table.Weight / table.Height**2).abs().max() < 0.051
    assert codes(found)["formula-filled"] == ("BMI",)


def test_a_single_missing_part_is_recovered_unless_the_row_is_absurd():
    whole = bodies().assign(BMI=bmi)
    frame = whole.copy()
    frame.loc[:9, "Weight"] = frame.loc[10:19, "Height"] = np.nan
    frame.loc[0, "BMI"] *= 10
    table = hs.impute(frame, imputer="em", jobs=1).tables[0]
    assert (table - whole)[1:].abs().max().max() < 0.3
    assert table.Weight[0] <= whole.Weight.max()


def test_totals_of_totals_are_filled():
    frame = chain().assign(sum1=lambda f: f.a + f.d, sum2=lambda f: f.c + f.e)
    frame = holed(frame.assign(total=frame.sum1 + frame.sum2), 0.03)
    table = hs.impute(frame, imputer="da", jobs=1).tables[0]
    assert table.notna().all().all()
    assert np.allclose(table.total, table.a + table.c + table.d + table.e)
    assert np.allclose(table.sum1, table.a + table.d)


def test_an_item_is_recovered_from_its_scale():
    whole = pd.DataFrame(np.random.default_rng(0).integers(1, 6, (300, 4)), columns=[*"abcd"])
    whole["score"] = whole.mean(axis=1).round(1)
    frame = whole.assign(a=whole.a.mask(whole.index < 30))
    assert (hs.impute(frame, imputer="em", jobs=1).tables[0] == whole).all().all()


def test_a_grouping_of_a_derived_column_is_filled_too():
    frame = bodies().assign(BMI=bmi, obese=lambda f: (f.BMI >= 30).astype(float))
    frame.loc[:39, ["Weight", "BMI"]] = frame.loc[:19, "obese"] = np.nan
    table = hs.impute(frame, imputer="da", jobs=1).tables[0]
    assert table.notna().all().all()
    assert table.BMI[table.obese == 0].max() < table.BMI[table.obese == 1].min()
    assert (table.BMI - 1e4 * table.Weight / table.Height**2).abs().max() < 0.051


def test_a_ratio_with_no_value_keeps_its_gap_and_says_so():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"cost": rng.lognormal(3, 0.5, 400).round(2), "k": rng.poisson(4, 400)})
    frame["ratio"] = (frame.cost / frame.k.mask(frame.k == 0)).round(3)
    found = hs.impute(frame, imputer="em", jobs=1)
    assert found.tables[0].ratio.isna().equals(frame.k == 0)
    assert codes(found)["formula-undefined"] == ("ratio",)


def test_a_square_tells_the_size_of_its_base_but_not_the_sign():
    whole = chain().assign(y=lambda f: f.b**2)
    table = hs.impute(whole.assign(b=whole.b[100:]), imputer="em", jobs=1).tables[0]
    assert np.median(np.abs(table.b**2 - table.y)[:100]) < 1e-9
    assert (np.sign(table.b) == np.sign(whole.b))[:100].mean() > 0.75
