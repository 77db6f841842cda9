"""How far an adjusted effect can be trusted: overlap, separation, and hidden confounders."""

from collections.abc import Sequence

import numpy as np
from scipy.special import logit

from halfseen._inference.regression import fit
from halfseen._inference.regressors import Comparison

_ODDS = np.log(19)  # of one group to the other, beyond those in the whole table


def e_value(ratio: float) -> float:
    """The risk ratio that a hidden confounder would need with both cause and outcome to explain
    `ratio` away (VanderWeele and Ding, 2017)."""
    ratio = max(ratio, 1 / ratio)
    return float(ratio + np.sqrt(ratio * (ratio - 1)))


def risk_ratio(hazard_ratio: float) -> float:
    """The nearest one for an event that is common (VanderWeele, 2020). For a rare event it is too
    near 1, which errs on the side of doubt."""
    return float((1 - 0.5**hazard_ratio**0.5) / (1 - 0.5**hazard_ratio**-0.5))


def robustness_value(t: float, df: float) -> float:
    """The share of the residual variance of both cause and outcome that a hidden confounder would
    have to explain to bring the estimate to 0 (Cinelli and Hazlett, 2020)."""
    return float(2 / (1 + np.sqrt(1 + 4 * df / max(t * t, 1e-300))))


def without_counterpart(
    cause: np.ndarray, adjusted: np.ndarray, comparisons: Sequence[Comparison]
) -> tuple[float, Comparison]:
    """The largest share of two compared groups that has hardly any like of it in the other."""
    found = []
    for c in comparisons:
        rows = (cause == c.high) | (cause == c.low)
        group, matrix = (cause[rows] == c.high).astype(float), adjusted[rows]
        odds = matrix @ fit("binomial", group, matrix).coefficients - logit(group.mean())
        found.append(float((np.abs(odds) > _ODDS).mean()))
    return max(found), comparisons[int(np.argmax(found))]


def explained(cause: np.ndarray, adjusted: np.ndarray) -> float:
    """The share of a cause's variance that the adjusted variables explain."""
    left = cause - fit("gaussian", cause, adjusted).predict(adjusted)[0]
    return float(1 - left.var() / cause.var())


def separates(answers: np.ndarray, matrix: np.ndarray) -> bool:
    """Whether the columns tell every yes from every no."""
    linear = matrix @ fit("binomial", answers, matrix).coefficients
    return bool(linear[answers == 1].min() > linear[answers == 0].max())
