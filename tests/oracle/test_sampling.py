"""Two samplers, set side by side."""

import numpy as np

from halfseen_oracle.sampling import sampling_gaps


def means_agree(draws):
    batches = np.random.default_rng(0).standard_normal((20, 100, 3))
    answer = {"mean": batches.mean(axis=1), "variance": (batches**2).mean(axis=1)}
    measure = next(sampling_gaps("x", draws, answer))
    return measure.difference <= measure.tolerance


def test_the_same_distribution_agrees_and_a_shifted_one_does_not():
    draws = np.random.default_rng(1).standard_normal((2000, 3))
    assert means_agree(draws)
    assert not means_agree(draws + 0.3)


def test_a_sampler_that_hardly_moves_cannot_hide_a_bias_in_its_noise():
    stuck = np.repeat(np.random.default_rng(1).standard_normal((20, 3)), 100, axis=0)
    assert not means_agree(stuck - stuck.mean(axis=0) + 0.5)


def test_draws_that_are_nan_never_agree():
    assert not means_agree(np.full((2000, 3), np.nan))
