import numpy as np

import halfseen as hs
from halfseen.testing import _samples


def test_the_sample_estimate_has_the_sample_graph():
    marks, dag = hs.discover(_samples.chain_estimate(), search="pc").marks, _samples.dag()
    assert np.array_equal(marks != 0, dag | dag.T)
