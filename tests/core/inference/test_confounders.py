import numpy as np
import pytest
from support.patients import BEFORE, codes, main, patients

import halfseen as hs


@pytest.mark.parametrize("tiers", [BEFORE, []])
@pytest.mark.parametrize("seed", range(3))
def test_the_set_has_confounders_and_predictors_but_no_mediator_collider_or_instrument(seed, tiers):
    effect = hs.effect(patients(seed), "drug", "mmHg", tiers=tiers)
    assert effect.adjustment == ("risk", "weight")
    assert main(effect) == pytest.approx(-6, abs=0.5)
    assert "as mediators: 'rest'" in effect.reason
    assert "as effects of either: 'visits'" in effect.reason


def test_a_variable_that_may_confound_or_mediate_gives_both_answers():
    table = patients()[["risk", "drug", "mmHg"]]
    effect = hs.effect(table, "drug", "mmHg")
    answers = dict(zip(effect.table["adjustment"], effect.table["effect"], strict=True))
    assert not effect.identified
    assert answers[("risk",)] == pytest.approx(-6, abs=0.6)
    assert answers[()] > -4
    assert "other plausible graphs put the change between" in " ".join(str(effect).split())
    assert hs.effect(table, "drug", "mmHg", exogenous=["risk"]).identified


def test_an_effect_that_is_too_weak_for_an_edge_is_still_estimated():
    table = patients(n=600)[["weight", "clinic", "mmHg"]]
    effect = hs.effect(table, "clinic", "mmHg", search={"penalty": 20})
    assert not effect.result.graph.marks[1].any()
    assert main(effect) < -0.1


def test_a_confounder_whose_edges_were_missed_is_still_adjusted_for():
    z, *noise = np.random.default_rng(0).standard_normal((3, 4000))
    rows = np.c_[z, 0.1 * z + noise[0], 0.2 * z + noise[0] + noise[1]]
    effect = hs.effect(rows, "x2", "x3", exogenous=["x1"], search={"penalty": 20})
    assert effect.adjustment == ("x1",)
    assert "weakly related to both: 'x1'" in effect.reason


@pytest.mark.parametrize(
    ("adjust", "expected"),
    [
        (["risk"], set()),
        (["risk", "rest"], {"harmful-adjustment"}),
        (["risk", "visits"], {"harmful-adjustment"}),
        (["weight"], {"open-confounding"}),
    ],
)
def test_a_users_set_is_used_and_judged(adjust, expected):
    effect = hs.effect(patients(), "drug", "mmHg", adjust=adjust, tiers=BEFORE)
    assert (list(effect.adjustment), codes(effect)) == (adjust, expected)
