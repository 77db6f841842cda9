import numpy as np
import pytest
from scipy.special import ndtr
from statsmodels.formula.api import ols
from support.curves import bent, by_group, product, square

import halfseen as hs


@pytest.mark.parametrize(
    ("mean", "holed", "formula", "term"),
    [
        (square, "x", "y ~ x + I(x ** 2)", "I(x ** 2)"),
        (product, "xz", "y ~ x * z", "x:z"),
        (by_group, "g", "y ~ x * g", "x:g[T.c]"),
        (by_group, "gx", "y ~ x * g", "x:g[T.c]"),
    ],
)
def test_terms_are_kept_where_the_plain_copula_flattens_them(mean, holed, formula, term):
    data, whole = bent(mean, holed, n=4000)
    truth = ols(formula, whole).fit().params[term]
    found, given, plain = (
        hs.impute(data, imputer={"m": 6, "nonlinear": search}, model=model).fit(formula)
        for search, model in ((True, None), (False, formula), (False, None))
    )
    assert found.at[term, "estimate"] == pytest.approx(truth, rel=0.07)
    assert given.at[term, "estimate"] == pytest.approx(truth, rel=0.07)
    assert plain.at[term, "estimate"] < 0.87 * truth


def test_a_source_keeps_its_sign_ceiling_and_decimals():
    data, _ = bent(product)
    data["x"] = np.exp(data["x"]).round(1).clip(upper=4)
    filled = np.array([t["x"] for t in hs.impute(data, model="y ~ x * z").tables])
    assert filled.min() >= 0
    assert filled.max() == 4
    assert (filled == filled.round(1)).all()


def test_the_result_does_not_depend_on_threads_or_the_order_of_columns():
    data, _ = bent(product, "xg", n=400)
    one = hs.impute(data, jobs=1).tables[-1]
    assert one.equals(hs.impute(data.iloc[:, ::-1], jobs=2).tables[-1][data.columns])


def test_a_source_whose_range_ends_abruptly_stays_in_it():
    data, _ = bent(product)
    data["x"] = 3 + 4 * ndtr(data["x"])
    filled = np.array([t["x"] for t in hs.impute(data, model="y ~ x * z").tables])
    assert 3 <= filled.min() < filled.max() <= 7
