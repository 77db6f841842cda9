"""The total effect of one variable on another."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Effect:
    """How far an outcome moves when its cause is raised by one standard deviation.

    Attributes
    ----------
    cause, outcome : str
        The two variables.
    table : DataFrame
        A row for each effect that a DAG of the class implies: `effect`, its 95% interval from
        `lower` to `upper`, and the names in its `adjustment` set. Where no path leads from the
        cause to the outcome, the effect is 0 and `adjustment` is None. Where the data cannot tell,
        the numbers are NaN.
    identified : bool
        Whether the graph and the data leave a single effect.

    Examples
    --------
    >>> import halfseen as hs
    >>> matrix = [[1, 0, 0.5], [0, 1, 0.5], [0.5, 0.5, 1]]
    >>> estimate = hs.Estimate.from_matrix(matrix, 500, ["rain", "hose", "wet"])
    >>> effect = hs.discover(estimate).effect("rain", "wet")
    >>> effect.identified, effect.table["effect"].round(2).tolist()
    (True, [0.5])
    """

    cause: str
    outcome: str
    table: pd.DataFrame

    @property
    def identified(self) -> bool:
        """Whether the graph and the data leave a single effect."""
        return len(self.table) == 1 and bool(self.table["effect"].notna().all())

    def __repr__(self) -> str:
        subject = f"The total effect of {self.cause} on {self.outcome}"
        verdict = "is identified" if self.identified else "is not identified"
        if len(self.table) > 1:
            verdict += f": undecided directions leave {len(self.table)} possibilities"
        rows = (f"  {self._in_words(*row)}" for row in self.table.itertuples(index=False))
        caveat = (
            "In standard deviations (latent ones, unless the level acts), if the graph is right "
            "and no cause is hidden."
        )
        return "\n".join([f"{subject} {verdict}.", *rows, caveat])

    def _in_words(self, value: float, lower: float, upper: float, given: Any) -> str:
        if np.isnan(value):
            return "unknown: it rests on a pair that the data cannot test, or that is U-shaped"
        if given is None:
            return f"0, as no directed path leads from {self.cause} to {self.outcome}"
        adjusted = ", ".join(given) or "nothing"
        return f"{value:.3f} (95% interval {lower:.3f} to {upper:.3f}), adjusting for {adjusted}"
