import numpy as np
import pytest
from support.curves import bent, by_group, product, square

import halfseen as hs


@pytest.mark.parametrize(("mean", "names"), [(square, "xy"), (product, "xyz"), (by_group, "gxy")])
def test_the_planted_term_is_found(mean, names):
    terms = hs.impute(bent(mean)[0], imputer={"m": 1}).diagnostics["terms"]
    assert terms[0][0] == "y"
    assert sorted(terms[0]) == [*names]


def test_a_gaussian_copula_seldom_has_one():
    found = []
    for seed in range(10):
        data = hs.simulate("causal", p=8, n=500, seed=seed).data
        found.append(len(hs.impute(data, imputer={"m": 1}).diagnostics["terms"]))
    assert np.count_nonzero(found) <= 1
