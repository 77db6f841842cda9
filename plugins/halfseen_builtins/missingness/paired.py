"""The MAR design of Cui, Groot and Heskes (2017).

Every second column loses 99% of the rows in which its left neighbour is below a quantile, which
is drawn from U(0, 2 rate) for each such column.
"""

import numpy as np
import pandas as pd
from pydantic import Field

from halfseen.plugin import Context, Missingness
from halfseen_builtins.engines.amputation import CUI, below_neighbour, positions


class Paired(Missingness):
    """MAR by a sharp cut: every second column is missing where its left neighbour is low."""

    name = "paired"
    citation = CUI

    rate: float = Field(0.2, ge=0, le=0.5, description="The mean share that such a column loses")
    order: tuple[str, ...] | None = Field(
        None, min_length=2, description="The columns to pair, in place of the table's own order"
    )

    def mask(self, data: pd.DataFrame, context: Context) -> np.ndarray:
        rng, gaps = context.rng(), np.zeros(data.shape, dtype=bool)
        order = positions(data, self.order) if self.order else np.arange(data.shape[1])
        shares = rng.uniform(0, 2 * self.rate, len(order))
        gaps[:, order] = below_neighbour(data.iloc[:, order], shares, rng)
        return gaps
