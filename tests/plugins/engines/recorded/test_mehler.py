import numpy as np
import pytest
from support.copula import pair

from halfseen_builtins.engines.recorded import mehler


@pytest.mark.parametrize("rho", [-0.6, 0.3, 0.7])
@pytest.mark.parametrize("cuts", [([0], [0]), ([1], [-0.5]), ([-1, 0, 0.4], [0.8])])
def test_the_series_matches_simulated_levels_both_ways(rho, cuts):
    levels = [1.0 * np.digitize(z, at) for z, at in zip(pair(rho, 200_000), cuts, strict=True)]
    hermite, seen = np.array([mehler.coefficients(x) for x in levels]), np.corrcoef(levels)
    implied = mehler.of_levels(np.array([[1, rho], [rho, 1]]), hermite)[0]
    assert implied[0, 1] == pytest.approx(seen[0, 1], abs=0.01)
    assert mehler.of_continua(seen, hermite)[0, 1] == pytest.approx(rho, abs=0.015)


def test_gaps_do_not_count_and_a_median_split_keeps_its_known_share():
    first = mehler.coefficients(np.array([3, 7, np.nan, np.nan, 3, 7]))[:2]
    assert first == pytest.approx([np.sqrt(2 / np.pi), 0])


def test_the_slope_is_the_derivative():
    hermite = np.array([mehler.coefficients(np.array(x)) for x in ([0.0, 0, 1], [0.0, 1, 2, 2])])
    (low, slope), (high, _) = (
        mehler.of_levels(np.full((2, 2), rho), hermite) for rho in (0.5, 0.5 + 1e-7)
    )
    assert slope == pytest.approx((high - low) / 1e-7, rel=1e-5)
