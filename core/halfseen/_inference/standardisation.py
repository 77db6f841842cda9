"""The effect in one complete table, by standardisation (the g-formula; Robins, 1986).

    mean outcome had everyone the cause x  =  1/n sum_i E[y | x, the adjusted values of row i]

A variance is the sum of the rows' squared influences: through the model, and as rows to average.
Under a design, the average is weighted and the influences are first added up in its units.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from halfseen._inference.regression import Fit
from halfseen._inference.regressors import Comparison, Regressors
from halfseen._inference.responses import Response
from halfseen._inference.sampling import Sampling

_NONE = 1e-6  # a risk or rate below this has no ratio


class Contrast(NamedTuple):
    """A ratio's `value` is its logarithm, and NaN where a risk is 0 or 1. `df` is the model's,
    and `freedom` that of the variance."""

    comparison: Comparison
    response: Response
    scale: str
    value: float
    variance: float
    n: int
    df: int
    freedom: int


def contrasts(
    values: np.ndarray, outcome: np.ndarray, regressors: Regressors,
    comparisons: Sequence[Comparison], responses: Sequence[Response], sampling: Sampling,
) -> Iterator[Contrast]:  # fmt: skip
    """`values` has the cause, and then the adjusted variables."""
    cause, adjusted, n = values[:, 0], regressors.adjusted(values), len(values)
    further = sampling.further(regressors.matrix(cause, adjusted))
    adjusted = np.hstack([adjusted[0], further]), adjusted[1]
    matrix = regressors.matrix(cause, adjusted)
    shares = np.full(n, 1 / n) if (w := sampling.weights) is None else w / w.sum()
    settings = dict.fromkeys((x, c.shift) for c in comparisons for x in (c.high, c.low))
    for response in responses:
        model = sampling.fit(response, outcome, matrix)
        means = {
            (x, shift): _mean(model, regressors.matrix(x + cause * shift, adjusted), shares)
            for x, shift in settings
        }
        sizes = n, n - model.rank, sampling.freedom(n - model.rank)
        for scale, c in ((scale, c) for scale in response.scales for c in comparisons):
            (high, up), (low, down) = (_on(scale, *means[x, c.shift]) for x in (c.high, c.low))
            step = c.high - c.low if c.shift else 1
            variance = sampling.variance(up - down) / step**2
            yield Contrast(c, response, scale, (high - low) / step, variance, *sizes)


def _mean(model: Fit, matrix: np.ndarray, shares: np.ndarray) -> tuple[float, np.ndarray]:
    """The mean prediction, and each row's influence on it."""
    means, slopes = model.predict(matrix)
    mean = float(shares @ means)
    return mean, shares * (means - mean) + model.influence @ ((shares * slopes) @ matrix)


def _on(scale: str, mean: float, influence: np.ndarray) -> tuple[float, np.ndarray]:
    if scale.endswith(("difference", "hazard ratio")):
        return mean, influence
    rest = 1 - mean if scale == "odds ratio" else 1
    if min(mean, rest) < _NONE:
        return np.nan, influence
    return float(np.log(mean / rest)), influence / (mean * rest)
