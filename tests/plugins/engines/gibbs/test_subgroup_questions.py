import numpy as np
import pandas as pd

import halfseen as hs


def test_a_subgroup_question_keeps_its_relations_within_the_subgroup():
    """Onset is below age by construction, a misfit that a free link to the gate would absorb."""
    rng = np.random.default_rng(6)
    age = rng.uniform(20, 80, 4000)
    ill = age / 25 + rng.standard_normal(4000) > 3.3
    onset = np.where(ill, age - rng.exponential(10, 4000), np.nan)
    found = hs.correlate(pd.DataFrame({"age": age, "ill": ill, "onset": onset}))
    precision = np.linalg.inv(found.correlations)
    assert abs(precision[1, 2]) < 0.1 * np.sqrt(precision[1, 1] * precision[2, 2])
    assert found.diagnostics["converged"]
