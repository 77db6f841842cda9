"""Fisher's z test with test-wise deletion, as a halfseen plugin.

With m rows that hold x, y and all of S, and r the partial correlation in those rows:

    sqrt(m - |S| - 3) atanh(r) ~ N(0, 1)

Strobl, Visweswaran and Spirtes (2018).
"""

import math
from pathlib import Path

import numpy as np
import pandas as pd
from pydantic import Field

from halfseen.plugin import (
    Batch,
    CITest,
    Estimate,
    HalfseenError,
    Method,
    Table,
    hookimpl,
    per_query,
)


class Testwise(CITest):
    """Fisher's z test on the rows that hold all of a query's variables; for continuous columns."""

    name = "testwise"
    citation = (
        "Strobl, E. V., Visweswaran, S. and Spirtes, P. L. (2018). Fast causal inference with "
        "non-random missingness by test-wise deletion. International Journal of Data Science and "
        "Analytics, 6, 47-62."
    )
    uses_ess = False  # it counts its own rows

    ranks: bool = Field(True, description="Replace each column by its normal scores")
    min_rows: int = Field(10, ge=4, description="Rows needed, beyond one for each variable in S")

    def bind(self, estimate: Estimate, table: Table | None, ess: Batch | None) -> Batch:
        if table is None:
            raise HalfseenError("The test 'testwise' needs rows. Pass the table, not a matrix.")
        values = _normal_scores(table.values) if self.ranks else table.values

        def p_value(x: int, y: int, given: tuple[int, ...]) -> float:
            rows = values[:, [x, y, *given]]
            rows = rows[~np.isnan(rows).any(axis=1)]
            spare = len(rows) - len(given)
            if spare < self.min_rows or not np.ptp(rows, axis=0).all():
                return math.nan  # untestable, which is not independent
            correlations = np.corrcoef(rows.T)
            if np.linalg.cond(correlations) > 1e12:
                return math.nan
            precision = np.linalg.inv(correlations)
            r = precision[0, 1] / math.sqrt(precision[0, 0] * precision[1, 1])
            return math.erfc(abs(math.atanh(r)) * math.sqrt((spare - 3) / 2))

        return per_query(p_value)


def _normal_scores(values: np.ndarray) -> np.ndarray:
    from scipy.special import ndtri  # every halfseen run loads this module, so import late

    frame = pd.DataFrame(values)
    return ndtri((frame.rank() / (frame.count() + 1)).to_numpy())


@hookimpl
def halfseen_methods() -> list[type[Method]]:
    return [Testwise]


@hookimpl
def halfseen_presets() -> list[Path]:
    return [Path(__file__).parent / "testwise-pc.toml"]
