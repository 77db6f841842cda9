"""A random DAG in which a discrete column's recorded level is what acts on its children.

Sex, a trial arm and a diagnosis act this way, while a Gaussian copula assumes that a continuum
behind the levels does. Each variable is the standardised sum of its weighted parents and N(0, 1).
"""

from collections.abc import Callable

import numpy as np
import pandas as pd
from pydantic import Field

from halfseen.linalg import square
from halfseen.plugin import Context, Simulation, Simulator
from halfseen_builtins.engines.amputation import blurred_below_neighbour
from halfseen_builtins.engines.linear_sem import numbered, random_weights, standardised

_CURVES: tuple[Callable[[np.ndarray], np.ndarray], ...] = (
    np.tanh,
    lambda v: np.exp(v / 1.5),
    lambda v: np.maximum(v, 0),
    lambda v: v + 0.25 * v**3,
)
_BINARY = 0.6  # the share of discrete columns with 2 levels; the others have 5


class Recorded(Simulator):
    """A random causal graph whose discrete columns act through their levels, with MAR gaps."""

    name = "recorded"
    gap_options = ("rate",)

    p: int = Field(20, ge=2, le=5000, description="Columns, of which half are discrete")
    n: int = Field(1000, ge=2, description="Rows")
    degree: float = Field(3.0, ge=0, description="The mean number of neighbours")
    share: float = Field(
        1.0, ge=0, le=1, description="The share of discrete columns that act through their level"
    )
    curved: float = Field(
        0.0, ge=0, le=1, description="The share of edges out of continuous columns that bend"
    )
    rate: float = Field(
        0.25, ge=0, le=0.5, description="Every second column loses a share from U(0, 2 rate)"
    )

    def simulate(self, context: Context) -> Simulation:
        rng = context.rng()
        weights = random_weights(self.p, self.degree, rng)
        values, by_level = self._draw(weights, rng)
        gaps = blurred_below_neighbour(values, self.rate, rng)
        order = rng.permutation(self.p)
        complete = pd.DataFrame(values[:, order], columns=numbered(self.p))
        data, dag = complete.mask(gaps[:, order]), square(weights != 0, order)
        return Simulation(
            data, dag, complete=complete, recorded=tuple(data.columns[by_level[order]])
        )

    def _draw(self, weights: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """The columns in causal order, and which of them act through their level."""
        from scipy.special import gammaincinv, ndtr

        n, p = self.n, self.p
        discrete = set(rng.permutation(p)[: p // 2])
        acting, values, by_level = np.zeros((n, p)), np.zeros((n, p)), np.zeros(p, dtype=bool)
        for j in range(p):
            total = rng.standard_normal(n)
            for i in np.flatnonzero(weights[:, j]):
                bends = rng.random() < self.curved and i not in discrete
                curve, cause = _CURVES[rng.integers(len(_CURVES))], acting[:, i]
                total += weights[i, j] * (standardised(curve(cause)) if bends else cause)
            acting[:, j] = standardised(total)
            if j in discrete:
                cuts = [rng.uniform(0.3, 0.7)] if rng.random() < _BINARY else [0.2, 0.4, 0.6, 0.8]
                values[:, j] = np.searchsorted(np.quantile(total, cuts), total)
                by_level[j] = rng.random() < self.share
                if by_level[j]:
                    acting[:, j] = standardised(values[:, j])
            else:  # a chi-squared margin
                quantiles = ndtr(acting[:, j].clip(-7, 7))
                values[:, j] = 2 * gammaincinv(rng.integers(2, 11) / 2, quantiles)
        return values, by_level
