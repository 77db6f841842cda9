import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from support.patients import BEFORE, codes, main, patients

import halfseen as hs


def holed(share, n=2000):
    """risk is missing more often where mmHg is high."""
    table = patients(n=n)
    chance = expit((table["mmHg"] - 127) / 5 + np.log(share / (1 - share)))
    return table.assign(risk=table["risk"].mask(np.random.default_rng(1).random(n) < chance))


def effect(table, **options):
    return hs.effect(table, "drug", "mmHg", tiers=BEFORE, **options)


def test_gaps_cost_precision_but_make_no_bias():
    whole, found = effect(patients(n=2000)), effect(holed(0.4))
    assert main(found) == pytest.approx(main(whole), abs=0.35)
    assert np.ptp(found.contrasts.iloc[0, 2:4]) > np.ptp(whole.contrasts.iloc[0, 2:4])
    assert (whole.imputations, found.n) == (0, 2000)


def test_imputations_grow_with_the_loss_so_that_the_seed_hardly_matters():
    runs = [effect(holed(0.7, 600), seed=seed, adjust=["risk"]) for seed in range(4)]
    assert effect(holed(0.02, 600)).imputations == 10 < min(run.imputations for run in runs)
    assert np.ptp([*map(main, runs)]) < np.ptp(runs[0].contrasts.iloc[0, 2:4]) / 8


def test_a_users_imputer_is_obeyed():
    table = holed(0.3, 400)
    assert effect(table, imputer={"m": 3}).imputations == 3
    assert effect(table, imputer="listwise", adjust=["risk"]).n < 330
    assert "single-imputation" in codes(effect(table, imputer="mean"))


def test_the_same_for_any_threads_and_column_order():
    table = holed(0.3, 400)
    one, other = effect(table, jobs=1), effect(table.iloc[:, ::-1], jobs=2)
    pd.testing.assert_frame_equal(one.contrasts, other.contrasts)


def test_a_question_for_a_subgroup_has_its_effect_there():
    table = patients(n=1000)
    asked = table["weight"] > 0
    found = hs.effect(
        table.assign(weight=asked, drug=table["drug"].where(asked)), "drug", "mmHg", adjust=["risk"]
    )
    assert (found.n, "effect-in-subgroup" in codes(found)) == (asked.sum(), True)


def test_an_answer_that_hangs_on_learned_directions_says_so():
    assert "learned-order" in codes(hs.effect(patients(), "drug", "mmHg"))
    assert "learned-order" not in codes(effect(patients()))


def test_analyze_takes_an_effect_and_keeps_its_own_graph():
    table = holed(0.2, 400)
    result = hs.analyze(table, effect=("drug", "mmHg"), tiers=BEFORE)
    pd.testing.assert_frame_equal(result.effect.contrasts, effect(table).contrasts)
    pd.testing.assert_frame_equal(result.graph.edges, hs.analyze(table, tiers=BEFORE).graph.edges)
