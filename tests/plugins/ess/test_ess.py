import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.ess import UNEVEN, size_of

import halfseen as hs


def test_the_three_schemes_ignore_the_diagonal():
    assert size_of("local", UNEVEN, 0, 1) == 10
    assert size_of("local", UNEVEN, 2, 0, 1) == 30
    assert size_of("global", UNEVEN, 0, 1) == 40
    assert size_of("full", UNEVEN, 0, 1) == 99


@given(st.integers(0, 10**6), st.integers(2, 6))
def test_a_mean_lies_between_the_pairs_that_it_covers(seed, width):
    rng = np.random.default_rng(seed)
    half = np.triu(rng.uniform(4, 500, (6, 6)), 1)
    estimate = hs.Estimate.from_matrix(np.eye(6), half + half.T)
    query = rng.permutation(6)[:width]
    for name, among in (("local", np.sort(query)), ("global", np.arange(6))):
        covered = half[np.ix_(among, among)][np.triu_indices(len(among), 1)]
        assert covered.min() - 1e-9 <= size_of(name, estimate, *query) <= covered.max() + 1e-9


@given(st.integers(0, 10**6), st.integers(30, 80))
def test_the_schemes_agree_on_complete_ranks(seed, n):
    values = np.random.default_rng(seed).standard_normal((n, 4))
    estimate = hs.correlate(values, estimator="spearman", jobs=1)
    for name in ("local", "global", "full"):
        assert size_of(name, estimate, 0, 3, 1) == pytest.approx(n)
