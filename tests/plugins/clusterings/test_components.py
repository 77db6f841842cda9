import numpy as np
import pytest
from scipy.linalg import block_diag
from support.clusterings import population, sample

import halfseen as hs


@pytest.mark.parametrize(
    ("design", "n"),
    [
        ({"sizes": [3] * 4, "loading": 0.6}, 400),
        ({"sizes": [3] * 40, "loading": 0.65}, 500),
        ({"sizes": [21, 4], "loading": 0.97, "between": 0.9}, 400),
        ({"sizes": [5] * 8, "loading": 0.97, "between": 0.9, "noise": 6}, 400),
        ({"sizes": [6, 2, 2], "between": 0}, 400),
        ({"sizes": [5, 5], "noise": 200}, 200),
        ({"sizes": [80]}, 80),
        ({"sizes": [2]}, 100),
    ],
)
def test_components_finds_k_and_every_label(design, n):
    matrix, labels = population(**design)
    for seed in range(3):
        assert hs.cluster(sample(matrix, n, seed)).assignment.tolist() == labels.tolist()


def test_short_scales_are_found_beside_strongly_correlated_clusters():
    strong, weak = population([5] * 3, 0.97, 0.9)[0], population([3] * 3, 0.6)[0]
    found = hs.cluster(sample(block_diag(strong, weak), 600))
    assert found.assignment.tolist() == np.repeat(range(1, 7), [5, 5, 5, 3, 3, 3]).tolist()


def test_noise_does_not_use_up_a_given_k():
    matrix, labels = population([4, 4], 0.97, 0.9, noise=2)
    assert hs.cluster(sample(matrix), k=2).assignment.tolist() == labels.tolist()
