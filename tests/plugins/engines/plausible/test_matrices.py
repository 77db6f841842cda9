import numpy as np
import pytest
from support.order import exact, model

import halfseen as hs
from halfseen_builtins.engines.plausible.matrices import Matrices


def drawn(estimate, misfit=1.0, count=192):
    matrices, rng = Matrices(estimate, misfit), np.random.default_rng(0)
    return np.array([matrices.draw(k / count, rng) for k in range(count)])


@pytest.mark.parametrize("estimator", ["copula", "pearson"])
def test_each_pair_gets_the_noise_of_the_rows_that_saw_it(estimator):
    rows = np.random.default_rng(0).standard_normal((1600, 3))
    rows[200:, 2] = np.nan
    estimate = hs.correlate(rows, estimator=estimator)
    matrices = drawn(estimate)
    assert matrices.std(axis=0)[0, 1:] == pytest.approx([1 / 40, 1 / 14], rel=0.25)
    assert matrices.mean(axis=0) == pytest.approx(estimate.unshrunk, abs=0.015)


def test_nearly_singular_correlations_stay_positive_definite():
    estimate = hs.Estimate.from_matrix(np.full((6, 6), 0.9999) + 1e-4 * np.eye(6), 12)
    assert np.linalg.eigvalsh(drawn(estimate, 3.0)).min() > 0


def test_only_a_misfit_adds_errors_of_measurement():
    estimate = exact(model(0, 5, 1.0)[1], 10**6)
    assert drawn(estimate, 0.5).mean(axis=0) == pytest.approx(estimate.correlations, abs=1e-3)
    assert (drawn(estimate, 1e4).mean(axis=0) < estimate.correlations - 0.01).sum() == 20
