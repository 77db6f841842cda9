"""The effect in one complete table, by standardisation (the g-formula; Robins, 1986).

    mean outcome had everyone the cause x  =  1/n sum_i E[y | x, the adjusted values of row i]

A variance is the sum of the rows' squared influences: through the model, and as rows to average.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from halfseen._inference.regression import Fit, fit
from halfseen._inference.regressors import Comparison, Regressors
from halfseen._inference.responses import Response

_NONE = 1e-6  # a risk or rate below this has no ratio


class Contrast(NamedTuple):
    """A ratio's `value` is its logarithm, and NaN where a risk is 0 or 1. `df` is the model's."""

    comparison: Comparison
    response: Response
    scale: str
    value: float
    variance: float
    n: int
    df: int


def contrasts(
    values: np.ndarray, outcome: np.ndarray, regressors: Regressors,
    comparisons: Sequence[Comparison], responses: Sequence[Response],
) -> Iterator[Contrast]:  # fmt: skip
    """`values` has the cause, and then the adjusted variables."""
    cause, adjusted = values[:, 0], regressors.adjusted(values)
    matrix, n = regressors.matrix(cause, adjusted), len(cause)
    settings = dict.fromkeys((x, c.shift) for c in comparisons for x in (c.high, c.low))
    for response in responses:
        model = fit(response.family, response.of(outcome), matrix)
        means = {
            (x, shift): _mean(model, regressors.matrix(x + cause * shift, adjusted))
            for x, shift in settings
        }
        for scale, c in ((scale, c) for scale in response.scales for c in comparisons):
            (high, up), (low, down) = (_on(scale, *means[x, c.shift]) for x in (c.high, c.low))
            step = c.high - c.low if c.shift else 1
            variance = float(((up - down) ** 2).sum()) / step**2
            yield Contrast(c, response, scale, (high - low) / step, variance, n, n - model.rank)


def _mean(model: Fit, matrix: np.ndarray) -> tuple[float, np.ndarray]:
    """The mean prediction, and each row's influence on it."""
    means, slopes = model.predict(matrix)
    return float(means.mean()), (means - means.mean() + model.influence @ (slopes @ matrix)) / len(
        means
    )


def _on(scale: str, mean: float, influence: np.ndarray) -> tuple[float, np.ndarray]:
    if scale.endswith("difference"):
        return mean, influence
    rest = 1 - mean if scale == "odds ratio" else 1
    if min(mean, rest) < _NONE:
        return np.nan, influence
    return float(np.log(mean / rest)), influence / (mean * rest)
