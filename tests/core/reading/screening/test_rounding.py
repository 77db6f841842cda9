import numpy as np
import pytest

from halfseen._reading.screening.rounding import error, half_step

VALUES = np.random.default_rng(0).uniform(20, 90, 300)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("decimals", [0, 1, 3])
def test_the_last_decimal_is_found(decimals, dtype):
    written = VALUES.round(decimals).astype(dtype).astype(float)
    assert half_step(written) == pytest.approx(0.5 * 10.0**-decimals)


def test_significant_digits_give_each_value_its_own_step():
    written = np.array([float(f"{value:.3g}") for value in np.r_[1234, 1.234, VALUES]])
    assert half_step(written)[[0, 2]] == pytest.approx([5, 0.05])


def test_unrounded_values_and_small_counts_are_exact():
    assert not half_step(VALUES).any()
    assert error(VALUES.round() % 5).max() < 1e-4
