import numpy as np
import pandas as pd
import pytest
from scipy.special import ndtri
from support.designs import schools

import halfseen as hs


@pytest.fixture
def data():
    rng = np.random.default_rng(0)
    arm, age, e, f = rng.integers(2, size=1000), *rng.standard_normal((3, 1000))
    frame = pd.DataFrame({"arm": arm, "age": age, "pain": (30 + 2 * arm + 2 * age + 4 * e).round()})
    frame["pain"] = frame["pain"].mask(rng.random(1000) < 0.1 + 0.3 * arm)
    frame["ill"] = pd.Series(f > 0).map({True: "yes", False: "no"}).mask(rng.random(1000) < 0.4)
    return frame.assign(town=rng.choice(["a", "b", "c", None], 1000))


def test_a_shift_moves_only_its_columns_gaps_by_that_much(data):
    plain, moved = (pd.concat(hs.impute(data, shift=s).tables) for s in (None, {"pain": -0.3}))
    gaps = np.resize(data["pain"].isna(), len(plain))
    change = (moved["pain"] - plain["pain"]) / data["pain"].std()
    assert change[gaps].mean() == pytest.approx(-0.3, abs=0.01)
    assert not change[~gaps].any()
    assert (moved["pain"] % 1 == 0).all()
    assert moved.drop(columns="pain").equals(plain.drop(columns="pain"))


def test_levels_shift_along_their_latent_value(data):
    shares = [
        np.mean([t["ill"][data["ill"].isna()] == "yes" for t in hs.impute(data, shift=s).tables])
        for s in (None, {"ill": 0.5})
    ]
    assert np.diff(ndtri(shares))[0] == pytest.approx(0.5, abs=0.04)


def test_imputing_at_the_tipping_point_gives_an_interval_that_ends_at_zero(data):
    down, up = hs.impute(data).tipping_point("arm", "pain ~ arm + age").to_dict("records")
    assert np.isnan(up["shift"])
    there = hs.impute(data, shift={"pain": down["shift"]}).fit("pain ~ arm + age").loc["arm"]
    assert there["lower"] == pytest.approx(0, abs=0.02)
    assert there["estimate"] == pytest.approx(down["estimate"])


def test_an_effect_has_one_too(data):
    options = {"adjust": ["age"], "imputer": {"m": 10}}
    effect = hs.effect(data, "arm", "pain", tipping=True, **options)
    assert "verdict on the effect changes" in " ".join(str(effect).split())
    there = hs.effect(data, "arm", "pain", shift={"pain": effect.tipping["shift"][0]}, **options)
    assert there.contrasts["lower"][0] == pytest.approx(0, abs=0.02)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"shift": {"pian": 1}}, "Did you mean 'pain'"),
        ({"shift": {"town": 1}}, "no order"),
        ({"shift": {"age": 1}}, "no gaps"),
        ({"shift": {"pain": "much"}}, "valid number"),
        ({"shift": {"pain": 1}, "imputer": "listwise"}, "deletes rows"),
        ({"tipping": "arm"}, "needs a model"),
        ({"family": "poisson"}, "needs a model"),
    ],
)
def test_what_cannot_be_shifted_is_refused(data, options, message):
    with pytest.raises(hs.HalfseenError, match=message):
        hs.impute(data, **options)


def test_a_shift_that_cannot_reach_the_effect_is_named(data):
    with pytest.warns(hs.HalfseenWarning, match="does not use 'ill'"):
        hs.effect(data, "arm", "pain", adjust=["age"], shift={"ill": 1}, imputer={"m": 2})


def test_a_grouped_table_is_shifted_once():
    data = schools()
    data.loc[::3, "a"] = np.nan
    plain, moved = (
        hs.impute(data, shift=s, imputer={"m": 2}).tables[0] for s in (None, {"a": 0.5})
    )
    assert (moved["a"] - plain["a"])[::3].mean() == pytest.approx(data["a"].std() / 2, rel=0.02)
