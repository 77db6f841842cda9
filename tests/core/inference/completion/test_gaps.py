from support.curves import bent, product

import halfseen as hs


def test_the_summary_finds_what_made_the_gaps_and_no_more():
    data = bent(product)[0]
    data.loc[::7, "g"] = None
    gaps = hs.impute(data, imputer={"m": 3}).gaps
    assert gaps["imputed"].to_dict() == data[["x", "g"]].isna().sum().to_dict()
    assert gaps.at["x", "difference"] > 0.4
    assert next(iter(gaps.at["x", "predictors"])) == "y"
    assert gaps.at["g", "predictors"] == {}
