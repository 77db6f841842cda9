"""The total effect of one variable on another."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

_MISSED = ", if an edge was too weak for the search to find"


@dataclass(frozen=True, eq=False, repr=False)
class Effect:
    """How far an outcome moves when its cause is raised by one standard deviation.

    Attributes
    ----------
    cause, outcome : str
        The two variables.
    table : DataFrame
        A row for each effect that a plausible graph implies: `effect`, its 95% interval from
        `lower` to `upper`, and the names in its `adjustment` set. Where no path leads from the
        cause to the outcome, the effect is 0 and `adjustment` is None. Where the data cannot tell,
        the numbers are NaN. If the search gave probabilities, `share` is that of the plausible
        graphs which agree with the row. An edge that it missed is allowed for: in the interval
        around that 0 or, if it may matter, in a row without a share.
    hidden : tuple of (str, str)
        The edges on the way that a hidden common cause explains better than an arrow.
    identified : bool
        Whether the plausible graphs and the data leave a single effect.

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
    hidden: tuple[tuple[str, ...], ...] = ()

    @property
    def identified(self) -> bool:
        """Whether the plausible graphs and the data leave a single effect."""
        return len(self.table) == 1 and not self.hidden and bool(self.table["effect"].notna().all())

    def __repr__(self) -> str:
        subject = f"The total effect of {self.cause} on {self.outcome}"
        verdict = "is identified" if self.identified else "is not identified"
        if len(self.table) > 1:
            doubt = "the data" if "share" in self.table else "undecided directions"
            verdict += f": {doubt} leave {len(self.table)} possibilities"
        rows = [f"  {self._in_words(*row[:4])}" for row in self.table.itertuples(index=False)]
        for k, share in enumerate(self.table.get("share", ())):
            rows[k] += _MISSED if np.isnan(share) else f", in {share:.0%} of the plausible graphs"
        rows += [
            f"A hidden common cause of {a} and {b} fits better than their edge, and would undo it."
            for a, b in self.hidden
        ]
        caveat = (
            "In standard deviations (latent ones, unless the level acts), if the graph is right "
            "and no cause is hidden."
        )
        return "\n".join([f"{subject} {verdict}.", *rows, caveat])

    def _in_words(self, value: float, lower: float, upper: float, given: Any) -> str:
        if np.isnan(value):
            return "unknown: it rests on a pair that the data cannot test, or that is U-shaped"
        if given is None:
            weak = f" ({lower:.3f} to {upper:.3f} if a weak edge was missed)" * (lower < upper)
            return f"0{weak}, as no directed path leads from {self.cause} to {self.outcome}"
        adjusted = ", ".join(given) or "nothing"
        return f"{value:.3f} (95% interval {lower:.3f} to {upper:.3f}), adjusting for {adjusted}"
