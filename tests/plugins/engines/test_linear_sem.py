import numpy as np
import pytest

import halfseen as hs


@pytest.mark.parametrize(
    "simulator", [{"name": "causal", "p": 8, "discrete": 0}, "asia", {"name": "groups", "rho": 2}]
)
def test_the_true_correlations_are_those_of_the_table(simulator):
    made = hs.simulate(simulator, n=20_000)
    found = 2 * np.sin(np.pi / 6 * np.corrcoef(made.complete.rank().T))
    assert np.abs(found - made.correlations).max() < 0.03
