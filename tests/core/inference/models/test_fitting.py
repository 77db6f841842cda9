import numpy as np
import pandas as pd
import pytest
from statsmodels.formula import api as smf
from support.curves import bent, product
from support.designs import schools, trial

import halfseen as hs

FEW = {"m": 3}


def test_fit_is_the_loop_that_a_user_would_write():
    data = bent(product, "xg", n=300)[0]
    filled = hs.impute(data.assign(y=np.where(data["y"] > 0, "yes", "no")), imputer=FEW)
    models = [
        smf.logit("y ~ x + g", t.assign(y=1 * (t["y"] == "yes"))).fit(disp=0) for t in filled.tables
    ]
    found = filled.fit("y ~ x + g")
    pd.testing.assert_frame_equal(found, hs.pool(models).loc[found.index], rtol=1e-5)
    joint = hs.pool(models, joint=["g[T.b]", "g[T.c]"]).iloc[0]
    np.testing.assert_allclose(filled.test("y ~ x + g").loc["g"], joint, rtol=1e-5)


def test_groups_give_cluster_robust_errors():
    data = schools()
    filled = hs.impute(data, imputer=FEW)
    robust = smf.ols("c ~ funds", data).fit(
        "pinv", "cluster", {"groups": filled.table.design.rows.groups}
    )
    assert filled.fit("c ~ funds").at["funds", "se"] == pytest.approx(robust.bse["funds"], rel=0.03)
    assert robust.bse["funds"] > 2 * smf.ols("c ~ funds", data).fit().bse["funds"]


def test_weights_give_the_populations_coefficients():
    data = bent(product, "")[0]
    data["w"] = np.exp(data["z"] / 2)
    found = hs.impute(data, imputer=FEW, weight="w").fit("y ~ x")
    expected = smf.wls("y ~ x", data, weights=data["w"]).fit(cov_type="HC0")
    np.testing.assert_allclose(found[["estimate", "se"]].T, [expected.params, expected.bse], 1e-3)


def test_a_censored_outcome_gets_cox():
    data = trial()
    data.loc[::4, "risk"] = np.nan
    [time] = hs.read(data).design.censored
    filled = hs.impute(data, model=f"{time} ~ drug + risk", imputer=FEW)
    assert filled.model.family == "cox"
    assert np.exp(filled.fit()["estimate"].iloc[0]) == pytest.approx(0.5, abs=0.08)
    with pytest.raises(hs.HalfseenError, match="is censored"):
        filled.fit(family="gaussian")


@pytest.mark.parametrize(
    ("formula", "family", "message"),
    [
        ("y ~ log(x)", None, r"imputation 1 of 3: 'log\(x\)' has no finite value"),
        ("y ~ x + I(2 * x)", None, r"'I\(2 \* x\)' has no rows or follows"),
        ("I(x > 0) ~ x", None, "separate the outcome"),
        ("y ~ x", "binomial", "two values"),
        ("y ~ x", "poisson", "never negative"),
        ("y ~ x", "normal", "Unknown family"),
        (None, None, "Give a formula"),
    ],
)
def test_a_model_that_cannot_be_fitted_says_why(formula, family, message):
    with pytest.raises(hs.HalfseenError, match=message):
        hs.impute(bent(product, n=100)[0], imputer=FEW).fit(formula, family)


def test_the_imputation_that_fails_is_named_and_the_tables_are_not_lost():
    data = bent(product, n=100)[0]
    filled = hs.impute(data.assign(x=np.exp(data["x"])), imputer=FEW)
    filled.completed[1][data["x"].isna(), 0] = 0
    with pytest.raises(hs.HalfseenError, match="imputation 2 of 3"):
        filled.fit("y ~ log(x)")
    with pytest.warns(hs.HalfseenWarning, match="fails on imputation 1"):
        assert len(hs.impute(data, model="y ~ log(x)", imputer=FEW).tables) == 3


def test_a_square_of_years_and_a_date_can_be_fitted():
    data = bent(product, n=300)[0]
    data["day"] = pd.Timestamp("2020-01-01") + pd.to_timedelta((50 * data["z"]).round(), unit="D")
    filled = hs.impute(data.drop(columns="z"), imputer=FEW)
    far, near = (filled.fit(f"y ~ x + I((x + {k}) ** 2) + day").iloc[2:, :2] for k in (500, 0))
    np.testing.assert_allclose(far, near, rtol=1e-5)
    assert near.at["day", "estimate"] == pytest.approx(1 / 50, rel=0.3)
