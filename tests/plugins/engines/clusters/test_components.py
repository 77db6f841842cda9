from itertools import product

import numpy as np
import pytest
from support.clusterings import population, sample

import halfseen as hs


def test_components_reaches_the_best_of_all_partitions():
    def total(matrix, labels):
        blocks = (matrix[labels == c][:, labels == c] for c in set(labels))
        return sum(np.linalg.eigvalsh(block)[-1] for block in blocks)

    for seed in range(5):
        estimate = sample(population([8], 0.8)[0], 40, seed)
        splits = (np.array([0, *rest]) for rest in product([0, 1], repeat=7))
        best = max(total(estimate.correlations, split) for split in splits)
        found = hs.cluster(estimate, k=2).assignment
        assert total(estimate.correlations, found) == pytest.approx(best, abs=0.02)
