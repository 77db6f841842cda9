import numpy as np
import pandas as pd
import pytest
from support.copula import pair

import halfseen as hs


def test_chains_that_do_not_converge_are_reported():
    z = np.random.default_rng(4).standard_normal((4000, 12))
    z[:, 1:][np.random.default_rng(5).random((4000, 11)) < 0.9] = np.nan
    with pytest.warns(hs.HalfseenWarning, match="did not converge"):
        found = hs.correlate(z, estimator={"max_sweeps": 128})
    assert found.diagnostics["rhat"] > 1.1
    assert not found.diagnostics["converged"]


def test_the_monte_carlo_error_is_the_spread_between_seeds():
    x, y = pair(0.5, 500)
    frame = pd.DataFrame({"x": x > 0, "y": np.where(np.arange(500) % 3, y, np.nan)})
    fits = [hs.correlate(frame, seed=seed, jobs=1) for seed in range(40)]
    claimed = np.mean([fit.diagnostics["mc_error"] for fit in fits])
    assert 0.6 < np.std([fit.correlations[0, 1] for fit in fits]) / claimed < 1.6
