import numpy as np
import pytest
from support.scaling import distances, mds, points, proportional


@pytest.mark.parametrize(
    ("model", "transforms"),
    [
        ("weighted", [[[2, 0], [0, 1]], [[1, 0], [0, 2]], [[1, 0], [0, 1]]]),
        ("generalized", [[[2, 0], [0, 1]], [[1, 1], [0, 1]], [[1, -1], [0, 2]]]),
        ("reduced", [[[1, 0], [0, 0]], [[0, 0], [0, 1]], [[1, 0], [1, 0]]]),
    ],
)
def test_each_model_recovers_sources_of_its_kind(model, transforms):
    sources = distances(points(10, 2) @ np.array(transforms))
    found = mds(model=model, tolerance=1e-13, restarts=3).fit(sources)
    assert proportional(distances(found.spaces), sources)
    assert np.allclose((found.transforms @ found.transforms.mT).mean(axis=0), np.eye(2))
    assert mds().fit(sources).stress > 0.01
    if model == "weighted":
        assert np.allclose(found.transforms * (1 - np.eye(2)), 0)
    if model == "reduced":
        assert (np.linalg.matrix_rank(found.transforms, tol=1e-8) == 1).all()
