import numpy as np
import pytest

from halfseen._data.rows import Rows


def test_a_skipped_wave_and_another_person_are_not_the_one_before():
    rows = Rows(np.array([0, 1, 0, 0, 1]), waves=np.array([1, 0, 0, 3, 1]))
    assert rows.previous.tolist() == [2, -1, -1, -1, 1]
    assert rows.take([0, 3, 4, 1]).previous.tolist() == [-1, -1, 3, -1]


def test_weights_are_worth_kishs_rows_in_any_unit():
    for unit in (1e-200, 1, 1e200):
        assert Rows(
            np.arange(3), weights=unit * np.array([1, 1, 2.0])
        ).scaled.sum() == pytest.approx(16 / 6)


@pytest.mark.parametrize(
    ("strata", "freedom"), [([0, 0, 1, 1], 2), ([0, 0, 1, 2], 2), ([0, 1, 1, 1], 3)]
)
def test_strata_of_one_unit_are_pooled(strata, freedom):
    rows = Rows(np.arange(4), strata=np.array(strata))
    assert rows.freedom == freedom
    assert np.bincount(rows.unit_strata).min() > 1


def test_bounds_follow_the_kaplan_meier_curve():
    from scipy.special import ndtr

    rows = Rows(np.arange(5), events={"t": np.array([1, 0, 1, 0, 1], bool)})
    low, high = map(ndtr, rows.bounds("t", np.array([1, 2, 3, 4, np.nan])))
    np.testing.assert_allclose(low, [0, 0.25, 0.25, 0.625, 0], atol=1e-3)
    np.testing.assert_allclose(high, [0.25, 1, 0.625, 1, 1], atol=1e-3)


def test_one_long_series_is_resampled_in_stretches():
    units = Rows(np.zeros(400, int), waves=np.arange(400)).units
    assert units.max() == 19
    assert (np.diff(units) >= 0).all()
