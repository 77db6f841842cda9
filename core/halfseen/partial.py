"""Partial correlations for a batch of queries.

With L the Cholesky factor of the correlations of (S, x, y), in that order,

    r(x, y | S) = L_yx / sqrt(L_yx^2 + L_yy^2).

For blocks of columns, Wilks' lambda is det(Y | S, X) / det(Y | S), and sqrt(1 - lambda) is the
same number without its sign where both blocks have one column.
"""

import math

import numpy as np

from halfseen._base.kernel import kernel, plain


def partial_correlations(
    correlations: np.ndarray, starts: np.ndarray, queries: np.ndarray
) -> np.ndarray:
    """The partial correlation for each row (x, y, *S) of variable numbers in `queries`.

    Variable j owns the columns from `starts[j]` up to `starts[j + 1]`. Where x or y owns several,
    the result is the unsigned sqrt(1 - Wilks' lambda). A q x q matrix gives one number for each
    of m queries, and a stack of d matrices gives a d x m array. A singular block gives NaN.
    """
    stack = plain(correlations).reshape(-1, *correlations.shape[-2:])
    starts, queries = (plain(given, np.int64) for given in (starts, queries))
    if queries.view(np.uint64).max(initial=0) >= len(starts) - 1:
        raise IndexError(f"A query must hold variable numbers from 0 to {len(starts) - 2}.")
    found = np.empty((len(stack), len(queries)))
    most = queries.shape[1] + stack.shape[1] - (len(starts) - 1)
    factor, columns = np.empty((most, most)), np.empty(most, np.int64)
    _partial(stack, starts, queries, factor, np.empty((2, most)), columns, found)
    return found if correlations.ndim == 3 else found[0]


@kernel(helper=True, _nrt=False)
def _append(matrix: np.ndarray, columns: np.ndarray, factor: np.ndarray, row: int) -> float:
    """Fill one row of the factor, whose diagonal holds reciprocals; return the variance left."""
    own = columns[row]
    left: float = matrix[own, own]
    for j in range(row):
        entry = matrix[columns[j], own]
        for k in range(j):
            entry -= factor[row, k] * factor[j, k]
        entry *= factor[j, j]
        factor[row, j] = entry
        left -= entry * entry
    factor[row, row] = 1 / math.sqrt(left)
    return left


@kernel(_nrt=False)
def _partial(
    stack: np.ndarray,
    starts: np.ndarray,
    queries: np.ndarray,
    factor: np.ndarray,
    ends: np.ndarray,
    columns: np.ndarray,
    found: np.ndarray,
) -> None:
    """`factor` is that of S, and `ends` holds the rows of x and y. A search varies the end of S
    fastest, so the rows up to the first change serve the next query too."""
    for d in range(len(stack)):
        matrix = stack[d]
        for q in range(len(queries)):
            x, y = starts[queries[q, 0]], starts[queries[q, 1]]
            x_end, y_end = starts[queries[q, 0] + 1], starts[queries[q, 1] + 1]
            same = q > 0 and queries[q, 0] == queries[q - 1, 0]
            same &= queries[q, 1] == queries[q - 1, 1]
            xx, xy, yy, size = matrix[x, x], matrix[x, y], matrix[y, y], np.int64(0)
            for i in range(2, queries.shape[1]):
                same &= queries[q, i] == queries[q - 1, i]
                for z in range(starts[queries[q, i]], starts[queries[q, i] + 1]):
                    if not same:
                        columns[size] = z
                        _append(matrix, columns, factor, size)
                        with_x, with_y = matrix[x, z], matrix[y, z]
                        for k in range(size):
                            with_x -= factor[size, k] * ends[0, k]
                            with_y -= factor[size, k] * ends[1, k]
                        ends[0, size] = with_x * factor[size, size]
                        ends[1, size] = with_y * factor[size, size]
                    xx -= ends[0, size] * ends[0, size]
                    xy -= ends[0, size] * ends[1, size]
                    yy -= ends[1, size] * ends[1, size]
                    size += 1
            if x_end - x + y_end - y > 2:
                found[d, q] = _wilks(matrix, columns, factor, size, x, x_end, y, y_end)
            else:
                found[d, q] = xy / math.sqrt(xx * yy) if xx > 0 and yy > 0 else math.nan


@kernel(helper=True, _nrt=False)
def _wilks(
    matrix: np.ndarray,
    columns: np.ndarray,
    factor: np.ndarray,
    size: int,
    x: int,
    x_end: int,
    y: int,
    y_end: int,
) -> float:
    """sqrt(1 - lambda), given the factor of S in the first `size` rows."""
    ratio, width = 1.0, x_end - x
    for j in range(y_end - y):
        columns[size + j] = y + j
        ratio /= _append(matrix, columns, factor, size + j)
    for j in range(width + y_end - y):
        columns[size + j] = x + j if j < width else y + j - width
        left = _append(matrix, columns, factor, size + j)
        ratio *= 1.0 if j < width else left
    return math.sqrt(abs(1 - ratio)) if ratio > 0 else math.nan
