import numpy as np
import pytest

import halfseen as hs


@pytest.mark.parametrize(
    ("name", "value"), [("one-minus-r2", 0.75), ("one-minus-abs-r", 0.5), ("one-minus-r", 1.5)]
)
def test_dissimilarities(name, value):
    found = hs.method("dissimilarity", name).measure(np.array([[1, -0.5], [-0.5, 1]]))
    assert found.tolist() == [[0, value], [value, 0]]
