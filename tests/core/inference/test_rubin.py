import numpy as np
import pandas as pd
import pytest
from scipy import stats

import halfseen as hs


def test_pool_follows_barnard_and_rubin():
    pooled = hs.pool([1.0, 2.0, 3.0], [0.5, 1.0, 1.5], df=10).iloc[0]
    total, share = 7 / 3, 4 / 7
    old, observed = 2 / share**2, 11 / 13 * 10 * (1 - share)
    df = old * observed / (old + observed)
    assert (pooled["estimate"], pooled["within"], pooled["between"]) == (2, 1, 1)
    assert pooled["df"] == pytest.approx(df)
    assert pooled["upper"] == pytest.approx(2 + stats.t.ppf(0.975, df) * total**0.5)
    assert pooled["p_value"] == pytest.approx(2 * stats.t.sf(2 / total**0.5, df))
    assert pooled["missing_information"] == pytest.approx((4 / 3 + 2 / (df + 3)) / (4 / 3 + 1))


def test_pool_holds_without_variance_between_or_within():
    assert hs.pool([0.1] * 3, [4] * 3).loc[0, "upper"] == pytest.approx(0.1 + 2 * 1.959964)
    assert hs.pool([0.1] * 3, [4] * 3, df=20).loc[0, "df"] == pytest.approx(20 * 21 / 23)
    assert hs.pool([1, 2, 3], [0, 0, 0]).loc[0, "df"] == pytest.approx(2)
    assert hs.pool([5, 5], [0, 0]).loc[0, ["lower", "upper"]].tolist() == [5, 5]


def test_pool_matches_quantities_by_name():
    estimates = [pd.Series({"a": 1.0, "b": 5.0}), pd.Series({"b": 7.0, "a": 3.0})]
    pooled = hs.pool(estimates, [pd.Series({"b": 9.0, "a": 4.0})] * 2)
    assert pooled[["estimate", "within"]].to_dict("index") == {
        "a": {"estimate": 2, "within": 4},
        "b": {"estimate": 6, "within": 9},
    }


@pytest.mark.parametrize(
    ("estimates", "variances", "options", "message"),
    [
        ([1], [1], {}, "2 imputations"),
        ([1, 2], [1, 1, 1], {}, "shape"),
        ([1, 2], [1, -1], {}, "negative"),
        ([1, np.nan], [1, 1], {}, "missing"),
        (["a", "b"], [1, 1], {}, "number"),
        ([1, 2], [1, 1], {"level": 95}, "level"),
        ([1, 2], [1, 1], {"df": 0}, "df"),
    ],
)
def test_pool_refuses_bad_input(estimates, variances, options, message):
    with pytest.raises(hs.HalfseenError, match=message):
        hs.pool(estimates, variances, **options)
