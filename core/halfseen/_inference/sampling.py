"""What a design does to an effect's regression: its weights, its further columns, its variance."""

import numpy as np

from halfseen._data.design import Design
from halfseen._inference.cox import cox
from halfseen._inference.dynamic import dynamic
from halfseen._inference.regression import Fit, fit
from halfseen._inference.responses import Response


class Sampling:
    """`names` are the outcome, the cause and then the adjusted variables."""

    def __init__(self, design: Design, names: list[str]) -> None:
        self._design, self._rows, self._outcome = design, design.rows, names[0]
        self.weights = self._rows.scaled if self._rows and design.sampled else None
        self.within = design.nested and names[1] not in design.constant
        short = self._rows is not None and self._rows.units is self._rows.groups
        lags = design.past(names).any() and names[0] not in design.censored
        self.dynamic = bool(self.within and short and lags)
        self._spent = int(design.of_groups(names[1:]).sum()) * (not self.within)

    def further(self, matrix: np.ndarray) -> np.ndarray:
        """The trend; and the groups' means of what varies, which leave only what happens within
        groups to the other columns (Mundlak, 1978)."""
        if self._rows is None or not self._design.nested or self.dynamic:
            return matrix[:, :0]
        if not self.within:
            return self._rows.trend
        given = np.c_[matrix, self._rows.trend]
        means = self._rows.means(given)[self._rows.groups]
        kept = (np.abs(given - means).max(axis=0) > 1e-9) & (np.ptp(means, axis=0) > 1e-6)
        return np.c_[self._rows.trend, means[:, kept]]

    def fit(self, response: Response, outcome: np.ndarray, matrix: np.ndarray) -> Fit:
        if self._rows is not None and response.family == "cox":
            return cox(outcome, self._rows.events[self._outcome], matrix, self._rows.scaled)
        if self._rows is not None and self.dynamic:
            return dynamic(response.of(outcome), matrix, self._rows)
        return fit(response.family, response.of(outcome), matrix, self.weights)

    def variance(self, influence: np.ndarray) -> float:
        if self._rows is None or not (self._design.nested or self._design.sampled):
            return float(influence @ influence)
        return self._rows.variance(influence) * self._rows.freedom / self.freedom(np.inf)

    def freedom(self, of_rows: float) -> int:
        """The degrees of freedom of a variance, given those that the rows leave."""
        if self._rows is None:
            return int(of_rows)
        return int(max(min(self._rows.freedom - self._spent, of_rows), 1))

    @property
    def errors(self) -> str:
        """The kind of standard errors, in words."""
        design = self._design
        if design.sampled or not design.nested:
            return "design-based" if design.sampled else "sandwich"
        whole = self._rows is not None and self._rows.units is self._rows.groups
        return "cluster-robust" if whole else "block-robust"
