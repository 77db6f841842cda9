import numpy as np
import pytest
from support.imputers import correlated, impute, table_of
from support.levels import groups

import halfseen as hs


def test_copula_keeps_signs_floors_decimals_and_under_mcar_the_range():
    z = correlated(1500, 4, 0.8)
    whole = np.c_[z[:, 0], np.exp(z[:, 1] / 2), np.maximum(z[:, 2] + 4, 3.5).round(1), z[:, 3]]
    values = whole.copy()
    values[z[:, 0] < -0.3, 1:3] = values[::3, 3] = np.nan
    filled = np.concatenate(impute(table_of(values), "copula", m=5, nonlinear=False).completed)
    assert 0 < filled[:, 1].min() < np.nanmin(values[:, 1])
    assert filled[:, 2].min() == 3.5
    assert (filled[:, 2] == filled[:, 2].round(1)).all()
    assert (filled[:, 2] == 3.5).mean() == pytest.approx((whole[:, 2] == 3.5).mean(), abs=0.05)
    assert np.ptp(filled[:, 3]) == np.nanmax(values[:, 3]) - np.nanmin(values[:, 3])


def test_groups_that_are_far_apart_do_not_get_each_others_values():
    whole = groups(n=1000, shift=10)
    holed = whole.mask(np.random.default_rng(5).random(whole.shape) < [0, 0.3, 0.3, 0.3])
    imputation = hs.impute(holed, jobs=1)
    assert imputation.diagnostics["recorded"] == ["g"]
    filled = np.array([table[list("abc")] for table in imputation.tables])
    wrong = (filled > 5) != (whole[["g"]].to_numpy() == 1)
    assert wrong[:, holed[list("abc")].isna()].mean() < 0.02


def test_the_number_of_imputations_follows_the_missing_information():
    z, counts = correlated(1000, 3, 0.3), []
    for share in (0, 0.03, 0.3, 0.6):
        values = z.copy()
        values[: int(1000 * share), 0] = np.nan
        counts.append(len(hs.impute(values).tables))
    assert counts[:2] == [5, 10]
    assert 30 <= counts[2] < 60 <= counts[3] <= 100


@pytest.mark.parametrize(("cut", "warned"), [(None, False), (0, True)])
def test_only_far_extrapolation_gets_a_warning(cut, warned):
    z = correlated(1000, 2, 0.95)
    chance = 1 / (1 + np.exp(1 - z[:, 0])) if cut is None else z[:, 0] > cut
    z[np.random.default_rng(1).random(1000) < chance, 1] = np.nan
    assert [note.code for note in hs.impute(z).notes] == ["tail-extrapolated"] * warned
