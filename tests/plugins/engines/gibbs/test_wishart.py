import numpy as np
import pytest

from halfseen_builtins.engines.gibbs.wishart import covariance, fortran_arguments


def test_the_covariance_is_the_inverse_of_the_factors_product():
    factor = np.triu(np.random.default_rng(0).uniform(1, 2, (4, 4)))
    at, _held = fortran_arguments(4)
    scratch, found = np.zeros((2, 4, 4))
    covariance(factor, scratch, found, at)
    assert found == pytest.approx(np.linalg.inv(factor @ factor.T))
