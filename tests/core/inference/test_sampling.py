import numpy as np
import pandas as pd
import pytest
from support.designs import diary, note, schools, trial

import halfseen as hs


def main(*given, **options):
    return hs.effect(*given, **options).contrasts.iloc[0]


def test_an_effect_is_that_within_groups():
    frame = schools()
    row = main(frame, "a", "b", adjust=[])
    assert row["lower"] < 0.6 < row["upper"]
    assert main(frame, "a", "b", adjust=[], independent=True)["upper"] < 0.2


def test_a_cause_that_is_constant_has_the_groups_precision():
    frame = schools().assign(arm=lambda d: d["school"] % 2)
    means = frame.groupby("school").mean()
    ours, theirs = (main(rows, "arm", "a", adjust=[]) for rows in (frame, means))
    assert ours[["estimate", "lower", "upper"]].tolist() == pytest.approx(
        theirs[["estimate", "lower", "upper"]].tolist(), abs=0.01
    )


def test_an_outcome_that_is_constant_has_a_row_for_each_group():
    effect = hs.effect(schools(), "c", "funds", adjust=[])
    assert effect.n == 60
    assert "by its mean" in note(effect, "effect-of-groups")


@pytest.mark.parametrize(
    ("cause", "outcome", "truth"), [("a[t-1]", "c", 0.4), ("a[t-1]", "a", 0.4), ("a", "b", 0.6)]
)
def test_lags_in_short_series_are_not_biased(cause, outcome, truth):
    row = main(diary(3000, 5, seed=2), cause, outcome)
    assert row["lower"] < truth < row["upper"] < row["lower"] + 0.2


def test_weights_give_the_populations_effect():
    rng = np.random.default_rng(0)
    arm, kind = rng.integers(2, size=(2, 8000))
    frame = pd.DataFrame(
        {"arm": arm, "y": 2 * arm * kind + rng.normal(size=8000), "w": 1 + 3 * kind}
    )
    effect = hs.effect(frame, "arm", "y", weight="w")
    assert effect.contrasts["estimate"][0] == pytest.approx(1.6, abs=0.1)
    assert "design-based" in str(effect)


def test_a_hazard_ratio_by_either_name():
    for outcome in ("days", "died"):
        effect = hs.effect(trial(4000), "drug", outcome, censored={"days": "died"}, adjust=["risk"])
        assert effect.contrasts["scale"].tolist() == ["hazard ratio"]
        assert effect.contrasts["estimate"][0] == pytest.approx(0.5, abs=0.05)
        assert effect.table["effect"][0] == pytest.approx(effect.contrasts["estimate"][0])
    assert "multiplies the hazard" in str(effect)


def test_a_hazard_ratio_is_adjusted_only_where_something_predicts_the_cause():
    frame = trial()
    assert hs.effect(frame, "drug", "days").adjustment == ()
    chosen = frame[(frame["drug"] == 1) == (frame["risk"] + frame["late"] > 0)]
    assert (
        "risk"
        in hs.effect(chosen.drop(columns="late"), "drug", "days", tiers=[["risk"]]).adjustment
    )


@pytest.mark.parametrize(
    ("frame", "cause", "outcome", "message"),
    [(trial(), "days", "risk", "only be the outcome"), (diary(), "a", "b[t-1]", "in the past")],
)
def test_questions_that_the_design_rules_out(frame, cause, outcome, message):
    with pytest.raises(hs.HalfseenError, match=message):
        hs.effect(frame, cause, outcome)
