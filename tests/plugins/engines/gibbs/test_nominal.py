import numpy as np
import pandas as pd

import halfseen as hs


def test_a_nominal_variable_with_gaps_keeps_its_rare_level():
    rng = np.random.default_rng(3)
    level = rng.choice(3, 4000, p=[0.6, 0.35, 0.05])
    y = np.array([0, 0.5, 1.5])[level] + rng.standard_normal(4000)
    full = pd.DataFrame({"g": np.array(["a1", "b1", "c1"])[level], "y": y})
    holed = full.assign(g=full["g"].where(rng.random(4000) > np.where(y > 0.5, 0.7, 0.1)))
    complete, found = (hs.correlate(frame, nominal=["g"]) for frame in (full, holed))
    assert found.pair_n.shape == (2, 2)
    assert np.abs(found.matrix - complete.matrix).to_numpy().max() < 0.05
