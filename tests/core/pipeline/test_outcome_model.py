import warnings

import numpy as np
import pytest
from support.patients import codes, patients

import halfseen as hs

TABLE = patients(n=600)[["risk", "weight", "drug", "mmHg"]]
SUM, NOISE = TABLE["risk"] + TABLE["weight"], np.random.default_rng(1).standard_normal(600)


def effect(**changes):
    return hs.effect(TABLE.assign(**changes), "drug", "mmHg", adjust=["risk", "weight"])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"mmHg": TABLE["drug"] * (NOISE > 0)}, "every row with 'drug' = 0"),
        ({"mmHg": SUM > 0}, "'mmHg' follows without error"),
        ({"drug": SUM > 0}, "the cause 'drug' follows from"),
    ],
)
def test_perfect_separation_is_refused(changes, message):
    with pytest.raises(hs.HalfseenError, match=f"Perfect separation: {message}"):
        effect(**changes)


@pytest.mark.parametrize("drug", [SUM + 0.3 * NOISE > 0, SUM + 0.3 * NOISE])
def test_groups_that_hardly_overlap_get_a_warning(drug):
    assert "poor-overlap" in codes(effect(drug=drug))
    assert "poor-overlap" not in codes(effect())


def test_a_rare_cause_is_not_taken_for_poor_overlap():
    assert "poor-overlap" not in codes(effect(drug=NOISE > 1.8))


def test_a_rare_level_of_a_confounder_with_one_answer_does_no_harm():
    ill = TABLE["mmHg"] > 128
    site = np.where(ill & (NOISE > 1.9), "c", np.where(NOISE > 0, "a", "b"))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.simplefilter("ignore", hs.HalfseenWarning)
        found = hs.effect(
            TABLE.assign(mmHg=ill, site=site), "drug", "mmHg", adjust=["risk", "site"]
        )
    assert found.contrasts.loc[0, "lower"] < -0.3 < found.contrasts.loc[0, "upper"] < -0.1
