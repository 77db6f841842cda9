from itertools import combinations

import numpy as np
import pytest

from halfseen.partial import partial_correlations


def matrix(q, seed=0):
    return np.corrcoef(np.random.default_rng(seed).standard_normal((q, q + 5)))


def reference(correlations, starts, query):
    x, y, *rest = (list(range(starts[v], starts[v + 1])) for v in query)
    columns = x + y + [column for block in rest for column in block]
    k, both = len(x), len(x + y)
    left = np.linalg.inv(np.linalg.inv(correlations[np.ix_(columns, columns)])[:both, :both])
    if both == 2:
        return left[0, 1] / np.sqrt(left[0, 0] * left[1, 1])
    det = np.linalg.det
    return np.sqrt(1 - det(left) / det(left[:k, :k]) / det(left[k:, k:]))


@pytest.mark.parametrize("starts", [np.arange(8), np.array([0, 1, 4, 5, 7, 8, 9, 13])])
@pytest.mark.parametrize("size", [0, 1, 2, 4])
def test_equals_the_inverse_in_any_order_of_queries(starts, size):
    stack = np.array([matrix(starts[-1], seed) for seed in range(2)])
    queries = np.array(
        [
            (x, y, *rest)
            for x, y in combinations(range(7), 2)
            for rest in combinations(np.setdiff1d(range(7), [x, y]), size)
        ]
    )
    expected = np.array([[reference(one, starts, query) for query in queries] for one in stack])
    np.testing.assert_allclose(partial_correlations(stack, starts, queries), expected, atol=1e-10)
    mixed = np.random.default_rng(0).permutation(len(queries))
    found = partial_correlations(stack[1], starts, queries[mixed])
    np.testing.assert_allclose(found, expected[1, mixed], atol=1e-10)


def test_a_singular_block_gives_nan():
    twins = matrix(3)[np.ix_([0, 1, 2, 2], [0, 1, 2, 2])]
    twins[2:, 2:] = 1
    assert np.isnan(partial_correlations(twins, np.arange(5), np.array([[0, 2, 3]]))).all()


@pytest.mark.parametrize("query", [[0, 3], [-1, 1]])
def test_a_variable_that_does_not_exist_is_refused(query):
    with pytest.raises(IndexError, match="0 to 2"):
        partial_correlations(matrix(3), np.arange(4), np.array([query]))
