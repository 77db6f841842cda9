"""Cox's proportional hazards (1972), with Efron's (1977) rule for ties.

statsmodels' PHReg takes no sampling weights, so this is Newton's method on the partial likelihood.
The rows' influences are those of Lin and Wei (1989) and, with weights, Binder (1992).
"""

import numpy as np

from halfseen._inference.regression import Fit, independent

_STEPS, _CLOSE = 200, 1e-10


class _Risks:
    """Sums over the rows that are at risk, for each event; rows come sorted by time."""

    def __init__(self, times: np.ndarray, ended: np.ndarray, weights: np.ndarray) -> None:
        self.events, self.weights = np.flatnonzero(ended), weights
        moments, self._ties, self._tie, counts = np.unique_all(times[self.events])
        self._from, self._upto = times.searchsorted(moments), moments.searchsorted(times, "right")
        self._counts = counts[:, None]
        self._gone = ((np.arange(len(self.events)) - self._ties[self._tie]) / counts[self._tie])[
            :, None
        ]
        self.shares = self.tied_mean(weights[self.events, None])

    def tied_mean(self, values: np.ndarray) -> np.ndarray:
        return np.asarray((np.add.reduceat(values, self._ties) / self._counts)[self._tie])

    def at_events(self, values: np.ndarray) -> np.ndarray:
        """Each event's sum of the rows' values; those that tie with it count in part."""
        later = np.add.reduceat(values, self._from)[::-1].cumsum(axis=0)[::-1]
        tied = np.add.reduceat(values[self.events], self._ties)
        return np.asarray(later[self._tie] - self._gone * tied[self._tie])

    def at_rows(self, values: np.ndarray) -> np.ndarray:
        """The reverse: each row's sum of the values of the events at which it was at risk."""
        earlier = np.add.reduceat(values, self._ties).cumsum(axis=0)
        sums = np.vstack((np.zeros(values.shape[1]), earlier))[self._upto]
        sums[self.events] -= np.add.reduceat(values * self._gone, self._ties)[self._tie]
        return np.asarray(sums)


def cox(times: np.ndarray, ended: np.ndarray, matrix: np.ndarray, weights: np.ndarray) -> Fit:
    order, centred = times.argsort(kind="stable"), matrix - matrix.mean(axis=0)
    varies = np.flatnonzero(np.ptp(matrix, axis=0) > 0)
    used = varies[independent(centred[:, varies])]
    x, weights = centred[np.ix_(order, used)], weights[order]
    risks = _Risks(times[order], ended[order] & (weights > 0), weights)
    found, observed = np.zeros(len(used)), weights[risks.events] @ x[risks.events]
    best, step = -np.inf, found
    for _ in range(_STEPS):
        ratios = np.exp(x @ found)[:, None]
        weighted = weights[:, None] * ratios
        totals = risks.at_events(weighted)
        if not (fit := observed @ found - (risks.shares * np.log(totals)).sum()) >= best - 1e-9:
            step = step / 2  # a skewed column makes Newton's method overshoot
            found = found - step
            continue
        means, hazards = risks.at_events(weighted * x) / totals, risks.shares / totals
        exposure = risks.at_rows(hazards)
        information = x.T @ (weighted * exposure * x) - means.T @ (risks.shares * means)
        inverse = np.linalg.pinv(information, hermitian=True)
        step = inverse @ (slope := observed - risks.shares[:, 0] @ means)
        if step @ slope < _CLOSE:
            break
        best, found = fit, found + step
    else:
        found = found * np.nan
    residuals = ratios * (risks.at_rows(hazards * means) - x * exposure)
    residuals[risks.events] += x[risks.events] - risks.tied_mean(means)
    coefficients, influence = np.zeros(matrix.shape[1]), np.zeros(matrix.shape)
    coefficients[used], influence[np.ix_(order, used)] = (
        found,
        weights[:, None] * residuals @ inverse,
    )
    return Fit("cox", coefficients, influence, len(used))
