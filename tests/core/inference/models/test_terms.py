import numpy as np
import pandas as pd
import pytest
from statsmodels.formula.api import ols
from support.curves import bent, product

import halfseen as hs

GIVEN = {"m": 8, "nonlinear": False}


def test_a_derived_column_in_the_model_stands_for_its_parts():
    data, whole = bent(product, n=4000)
    data[["x", "z"]] += 6
    data["xz"] = data["x"] * data["z"]
    filled = hs.impute(data, model="y ~ x + z + xz", imputer=GIVEN)
    np.testing.assert_allclose(filled.tables[0]["xz"], filled.tables[0].eval("x * z"))
    truth = ols("y ~ x * z", whole).fit().params["x:z"]
    assert filled.fit().at["xz", "estimate"] == pytest.approx(truth, rel=0.07)


@pytest.mark.parametrize("other", ["size", "wave"])
def test_a_groups_own_value_or_the_time_can_be_a_factor(other):
    rng = np.random.default_rng(0)
    school, wave = np.arange(3000) // 6, np.arange(3000) % 6
    size, level = rng.standard_normal((2, 500))[:, school]
    x, e = rng.standard_normal((2, 3000))
    y = level + x * (0.6 * size if other == "size" else 0.6 * (wave - 2.5)) + e
    data = pd.DataFrame({"school": school, "wave": wave, "size": size, "y": y, "x": x})
    data["x"] = data["x"].mask(rng.random(3000) < 0.4)
    filled = hs.impute(data, model=f"y ~ x * {other}", imputer=GIVEN, group="school", time="wave")
    assert filled.fit().at[f"x:{other}", "estimate"] == pytest.approx(0.6, abs=0.06)


def test_the_model_is_checked_before_the_work():
    data, _ = bent(product, n=100)
    with pytest.raises(hs.HalfseenError, match="outcome 'y' was left out"):
        hs.impute(data, model="y ~ x", drop=["y"])
    with pytest.raises(hs.HalfseenError, match="'da' cannot suit its tables"):
        hs.impute(data, model="y ~ x", imputer="da")
