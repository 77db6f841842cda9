import numpy as np
import pytest
from scipy.spatial.distance import pdist

from halfseen_builtins.engines.scaling.pairs import measure


def test_distances_are_those_of_scipy():
    spaces, found = np.random.default_rng(0).random((2, 3, 5)), np.empty((2, 10))
    measure(spaces, found)
    assert found == pytest.approx(np.array([pdist(space.T) for space in spaces]))
