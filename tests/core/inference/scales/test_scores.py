import numpy as np
import pytest
from support.designs import diary, trial
from support.questionnaires import answered, chain, wellbeing

import halfseen as hs


def main(frame, *question, **options):
    return hs.effect(frame, *question, **options).contrasts.iloc[0]


def test_an_effect_is_that_of_the_construct():
    frame, scales = wellbeing(n=3000)
    assert main(frame, "sleep", "mood", scales=scales)["estimate"] == pytest.approx(0.6, abs=0.04)
    direct = main(frame, "stress", "mood", adjust=["sleep"], scales=scales)
    assert direct["lower"] < 0 < direct["upper"]
    scores = hs.discover(frame, scales=scales).scores
    assert main(scores, "stress", "mood", adjust=["sleep"])["lower"] > 0


def test_a_hazard_ratio_and_a_lag_of_a_construct():
    frame, scales = answered(trial(3000), ["risk"])
    assert main(frame, "risk", "days", scales=scales, adjust=["drug"])["estimate"] == pytest.approx(
        np.exp(0.5), abs=0.1
    )
    frame, scales = answered(diary(500), "ac", noise=0.5)
    row = main(frame, "a[t-1]", "c", scales=scales)
    assert 0.15 < row["lower"] < 0.35 < row["upper"]


def test_scores_keep_the_rows_labels_and_bear_gaps():
    whole = chain(300)
    frame, scales = answered(whole, ["stress", "sleep", "mood"])
    frame.loc[0, scales["mood"]] = frame.loc[1, "mood_1"] = np.nan
    scores = hs.discover(frame.set_axis(frame.index + 7), scales=scales).scores
    assert scores["mood"].isna()[[7, 8]].tolist() == [True, False]
    assert np.corrcoef(scores["sleep"], whole["sleep"])[0, 1] > 0.88
