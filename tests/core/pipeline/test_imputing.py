import numpy as np
import pandas as pd
import pytest
from support.imputing import codes

import halfseen as hs


@pytest.mark.parametrize("imputer", ["copula", "listwise", "da"])
@pytest.mark.parametrize(
    ("function", "tolerance"),
    [(lambda x: x, 0), (lambda x: 2.2 * x + 1e-9 * np.cos(x), 1e-6), (np.log, 0.01)],
    ids=["duplicate", "near-duplicate", "monotone"],
)
def test_a_copy_and_its_source_fill_each_other(gappy_survey, imputer, function, tolerance):
    gappy_survey["weight_again"] = function(gappy_survey["weight"])
    gappy_survey.iloc[:10, 1] = gappy_survey.iloc[10:40, -1] = np.nan
    assert "weight_again" in hs.read(gappy_survey).left_out
    found = hs.impute(gappy_survey, imputer=imputer, jobs=1)
    for table in found.tables:
        given = gappy_survey.loc[table.index]
        pd.testing.assert_frame_equal(table.mask(given.isna()), given)
        assert (table["weight_again"] - function(table["weight"])).abs().max() <= tolerance
        assert table["weight_again"].notna().all()
    assert codes(found)["copy-filled"] == ("weight_again",)


def test_a_grouping_agrees_with_its_source(gappy_survey):
    gappy_survey["build"] = pd.cut(
        gappy_survey["weight"], [0, 65, 75, 200], labels=["low", "medium", "high"]
    )
    gappy_survey.iloc[:30, 1] = np.nan
    for table in hs.impute(gappy_survey, jobs=1).tables:
        lowest, highest = table.groupby("build")["weight"].agg(["min", "max"]).to_numpy().T
        assert table["build"].notna().all()
        assert (highest[:-1] < lowest[1:]).all()


def test_a_copys_missing_codes_are_gaps_and_a_dropped_copy_is_untouched(gappy_survey):
    gappy_survey["weight_again"] = gappy_survey["weight"].fillna(-999)
    table = hs.impute(gappy_survey, imputer="em", na=[-999], jobs=1).tables[0]
    assert table["weight_again"].equals(table["weight"])
    table = hs.impute(gappy_survey, imputer="em", drop=["weight_again"], jobs=1).tables[0]
    assert table["weight_again"].equals(gappy_survey["weight_again"])


def test_a_question_stays_blank_outside_its_subgroup(gappy_survey):
    gappy_survey["packs"] = np.where(
        gappy_survey["smoker"].fillna(False), np.cos(np.arange(400)), np.nan
    )
    with pytest.warns(hs.HalfseenWarning) as caught:
        found = hs.impute(gappy_survey, jobs=1)
    assert any("outside the subgroup" in str(warning.message) for warning in caught)
    assert codes(found)["subgroup-blank"] == ("packs",)
    for table in found.tables:
        assert table["packs"].notna().tolist() == table["smoker"].tolist()
    assert found.fit("packs ~ 1")["df"].iloc[0] < gappy_survey["smoker"].fillna(True).sum()
    assert hs.impute(gappy_survey, subgroups="fill", jobs=1).tables[0]["packs"].notna().all()
