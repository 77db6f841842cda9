from dataclasses import replace

import pytest
from support.ci_tests import estimate_of, rows

import halfseen as hs


@pytest.mark.parametrize("change", [{"draws": None}, {"draws_kind": "imputation"}])
def test_posterior_says_what_it_needs(change):
    estimate = replace(estimate_of(rows(50, 3), range(4)), **change)
    with pytest.raises(hs.HalfseenError, match=r"posterior draws.*'copula'"):
        hs.discover(estimate, search="pc", test="posterior")
