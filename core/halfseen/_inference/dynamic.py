"""A linear regression on lags, in short series that each have a level of their own.

Centring would tie each lag to later noise. So each row is taken less the mean of its group's later
rows (Arellano and Bover, 1995), and instrumented by itself and by the mean of its earlier ones,
which that noise cannot have touched (Hayakawa, 2009).
"""

import numpy as np

from halfseen._data.rows import Rows
from halfseen._inference.regression import Fit, independent


def dynamic(response: np.ndarray, matrix: np.ndarray, rows: Rows) -> Fit:
    """The first column of `matrix` is the constant. The waves' own levels are allowed for."""
    assert rows.waves is not None
    order = np.lexsort((rows.waves, rows.groups))
    groups, width, n = rows.groups[order], matrix.shape[1], len(order)
    given = np.c_[matrix, rows.trend, response][order]
    given -= given.mean(axis=0)
    sums, stops = np.vstack((np.zeros(given.shape[1]), given.cumsum(axis=0))), rows.counts.cumsum()
    at, stop, start = np.arange(n), stops[groups], (stops - rows.counts)[groups]
    later, earlier = (stop - at - 1)[:, None], (at - start)[:, None]
    ahead = (given - (sums[stop] - sums[1:]) / np.maximum(later, 1)) * np.sqrt(later / (later + 1))
    past = (sums[:-1] - sums[start])[:, :width] / np.maximum(earlier, 1)
    own = np.c_[np.ones(n), given[:, 1:width]]
    instruments = np.c_[own * (earlier == 0), own * (earlier > 0), past, ahead[:, width:-1]] * (
        later > 0
    )
    instruments = instruments[:, independent(instruments)]
    x = ahead[:, :-1] * (np.abs(ahead[:, :-1]).max(axis=0) > 1e-9)
    used = independent(x)
    fitted = instruments @ np.linalg.solve(instruments.T @ instruments, instruments.T @ x[:, used])
    pulls = fitted @ np.linalg.pinv(fitted.T @ fitted, hermitian=True)
    found = ahead[:, -1] @ pulls
    coefficients, influence = np.zeros(x.shape[1]), np.zeros(x.shape)
    coefficients[used] = found
    influence[np.ix_(order, used)] = pulls * (ahead[:, -1] - x[:, used] @ found)[:, None]
    coefficients, influence = coefficients[:width], influence[:, :width]
    left = response - matrix @ coefficients
    coefficients[0] = left.mean()
    influence[:, 0] = (left - left.mean()) / n - influence @ matrix.mean(axis=0)
    return Fit("gaussian", coefficients, influence, len(used))
