from unittest import SkipTest

import pytest
from support.conformance import BUILT_IN

from halfseen.testing import parametrize_with_checks

NEED_ROWS = {("posterior", "works_from_a_matrix_or_refuses"), ("bde", "scores_a_matrix_or_refuses")}


@parametrize_with_checks(*BUILT_IN)
def test_built_in_conforms(method, check):
    try:
        check(method)
    except SkipTest:
        if (method.name, check.name) not in NEED_ROWS:
            pytest.fail("A built-in must not refuse a check.")
