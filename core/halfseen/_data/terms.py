"""What an analysis takes for a predictor, in a form that an imputer can keep."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np


@dataclass(frozen=True, eq=False)
class Term:
    """A curve or an interaction on which the `outcomes` depend: a product of factors.

    Each of the `factors` is a function of one variable, as ascending values of that variable and
    the function's values there. `by_row` is a further factor that no gap can change.
    """

    outcomes: tuple[str, ...]
    factors: dict[str, tuple[np.ndarray, np.ndarray]] = field(default_factory=dict)
    by_row: np.ndarray | None = None

    def given(self, columns: Mapping[str, np.ndarray]) -> "Term":
        """With the factors of these columns held at their values, and at the mean in a gap."""
        by_row = self.by_row
        for name in (name for name in self.factors if name in columns):
            own = np.interp(columns[name], *self.factors[name])
            own = np.where(np.isnan(own), np.nanmean(own), own)
            by_row = own if by_row is None else own * by_row
        free = {name: factor for name, factor in self.factors.items() if name not in columns}
        return replace(self, factors=free, by_row=by_row)
