import numpy as np
import pandas as pd
from support.designs import note, trial

import halfseen as hs

WEIGHTS = np.random.default_rng(9).lognormal(5, 0.8, 1500)


def test_a_surveys_columns():
    rows = np.arange(1500)
    design = hs.read(trial().assign(pweight=WEIGHTS, psu=rows % 2, stratum=rows // 150)).design
    assert (design.weight, design.strata, design.group, design.groups) == (
        "pweight",
        "stratum",
        "psu",
        20,
    )
    assert not design.nested


def test_a_plain_weight_is_judged_by_its_values():
    frame = trial()[["risk", "late"]]
    assert hs.read(frame.assign(weight=WEIGHTS / WEIGHTS.mean())).design.weight == "weight"
    assert "--weight weight" in note(hs.read(frame.assign(weight=WEIGHTS)), "design-unclear")
    assert not hs.read(frame.assign(weight=WEIGHTS.round(-1))).notes


def test_two_weights_are_asked_about():
    table = hs.read(trial().assign(WTINT2YR=WEIGHTS, WTMEC2YR=WEIGHTS[::-1]))
    assert table.design.weight is None
    assert "'WTINT2YR', 'WTMEC2YR'" in note(table, "design-unclear")


def test_times_pair_with_their_own_events():
    one, other = (trial(seed=seed)[["days", "died"]] for seed in (0, 1))
    frame = pd.concat([one, other], axis=1).set_axis(
        ["os_time", "os_event", "pfs_time", "pfs_event"], axis=1
    )
    assert hs.read(frame).design.censored == {"os_time": "os_event", "pfs_time": "pfs_event"}


def test_a_status_without_a_zero_is_asked_about():
    frame = trial().rename(columns={"days": "time"})
    table = hs.read(frame.assign(status=frame.pop("died") + 1))
    assert not table.design
    assert "--censored time=status=2" in note(table, "design-unclear")


def test_an_effect_on_the_event_itself_keeps_it_a_variable():
    assert hs.read(trial()).design.censored == {"days": "died"}
    assert hs.effect(trial(), "drug", "died", adjust=[]).contrasts["scale"][0] == "risk difference"
