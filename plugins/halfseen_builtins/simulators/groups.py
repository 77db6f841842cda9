"""Clusters of variables, as in Lorga da Silva, Saporta and Bacelar-Nicolau's study.

Factor k is C_k = rho C_(k-1) + N(0, 1), and is itself a column. The cluster's other columns are
C_k + N(0, s^2), each with its own s from U(0.1, 0.9).
"""

import numpy as np
import pandas as pd
from pydantic import Field, PositiveInt

from halfseen.linalg import to_correlation
from halfseen.plugin import Context, Simulation, Simulator
from halfseen_builtins.engines.linear_sem import numbered

_HOLED = 0.4  # the share of columns with gaps


class Groups(Simulator):
    """Noisy copies of chained factors in random order, with MAR gaps in 40% of the columns."""

    name = "groups"
    citation = (
        "Lorga da Silva, A., Saporta, G. and Bacelar-Nicolau, H. Multiple imputation and "
        "multidimensional scaling applied to a k-means method."
    )
    gap_options = ("rate",)

    sizes: tuple[PositiveInt, ...] = Field((21, 4), min_length=1, description="Cluster sizes")
    n: int = Field(1000, ge=1, description="Rows")
    rho: float = Field(0.5, ge=-100, le=100, description="The weight of a factor in the next")
    rate: float = Field(0.2, ge=0, lt=_HOLED, description="The share of all cells that is missing")

    def simulate(self, context: Context) -> Simulation:
        rng, n, p = context.rng(), self.n, sum(self.sizes)
        factor, blocks, noises = np.zeros(n), [], []
        for size in self.sizes:
            factor = self.rho * factor + rng.standard_normal(n)
            noises.append(np.r_[0, rng.uniform(0.1, 0.9, size - 1)])
            blocks.append(factor[:, None] + noises[-1] * rng.standard_normal((n, size)))
        order = rng.permutation(p)
        values, gaps, holed = np.hstack(blocks)[:, order], np.zeros((n, p), bool), round(_HOLED * p)
        for j in range(holed):
            score = values[:, rng.integers(holed, p)] + rng.logistic(size=n)
            gaps[:, j] = score < np.quantile(score, self.rate / _HOLED)
        complete = pd.DataFrame(values, columns=numbered(p))
        k = len(self.sizes)
        factors = np.repeat(np.arange(k), self.sizes)[order]
        mixing = np.linalg.inv(np.eye(k) - self.rho * np.eye(k, k=1))[:, factors]
        covariance = mixing.T @ mixing + np.diag(np.concatenate(noises)[order] ** 2)
        data, matrix = complete.mask(gaps), to_correlation(covariance)
        return Simulation(data, clusters=factors + 1, correlations=matrix, complete=complete)
