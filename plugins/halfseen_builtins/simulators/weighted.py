"""A sample with unequal chances, from a population that follows a linear DAG.

People at either extreme of the sum of two variables, which the DAG does not join, are five times as
likely to be drawn.
"""

import numpy as np
import pandas as pd
from pydantic import Field

from halfseen.plugin import Context, Simulation, Simulator
from halfseen_builtins.engines.amputation import blurred_below_neighbour
from halfseen_builtins.engines.linear_sem import numbered, random_weights, solved, standardised

_POPULATION = 20  # times the sample


class Weighted(Simulator):
    """A random causal graph in a population, from which some people are oversampled."""

    name = "weighted"
    gap_options = ("rate",)

    p: int = Field(10, ge=4, le=2000, description="Variables")
    n: int = Field(3000, ge=20, description="Rows, on average")
    rate: float = Field(
        0.05, ge=0, le=0.5, description="Every second column loses a share from U(0, 2 rate)"
    )

    def simulate(self, context: Context) -> Simulation:
        rng = context.rng()
        weights = random_weights(self.p, 2.0, rng, low=0.3)
        everyone = standardised(
            solved(rng.standard_normal((_POPULATION * self.n, self.p)), weights)
        )
        apart = np.argwhere(np.triu(weights == 0, 1))
        pair = apart[rng.integers(len(apart))] if len(apart) else [0, 1]
        chance = np.where(np.abs(everyone[:, pair].sum(axis=1)) > 1.5, 5.0, 1.0)
        chance *= self.n / chance.sum()
        drawn = rng.random(len(chance)) < chance
        complete = pd.DataFrame(everyone[drawn], columns=numbered(self.p))
        gaps, weight = blurred_below_neighbour(everyone[drawn], self.rate, rng), 1 / chance[drawn]
        return Simulation(
            complete.mask(gaps).assign(weight=weight),
            weights != 0,
            correlations=np.corrcoef(everyone.T),
            complete=complete.assign(weight=weight),
            design={"weight": "weight"},
        )
