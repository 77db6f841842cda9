"""Pupils in schools: a linear DAG within schools, each of which shifts every variable at random."""

import numpy as np
import pandas as pd
from pydantic import Field

from halfseen.linalg import square
from halfseen.plugin import Context, Simulation, Simulator
from halfseen_builtins.engines.amputation import blurred_below_neighbour
from halfseen_builtins.engines.linear_sem import numbered, random_weights, solved, standardised


class Grouped(Simulator):
    """A random causal graph within groups, whose levels differ."""

    name = "grouped"
    gap_options = ("rate",)

    p: int = Field(12, ge=2, le=5000, description="Variables")
    groups: int = Field(40, ge=2, description="Schools")
    size: int = Field(50, ge=2, description="Pupils in each")
    shift: float = Field(0.6, ge=0, description="The schools' deviation, against 1 within them")
    rate: float = Field(
        0.1, ge=0, le=0.5, description="Every second column loses a share from U(0, 2 rate)"
    )

    def simulate(self, context: Context) -> Simulation:
        rng = context.rng()
        weights = random_weights(self.p, 2.0, rng, low=0.3)
        school = np.repeat(np.arange(self.groups), self.size)
        values = standardised(solved(rng.standard_normal((len(school), self.p)), weights))
        values += self.shift * rng.standard_normal((self.groups, self.p))[school]
        gaps, order = blurred_below_neighbour(values, self.rate, rng), rng.permutation(self.p)
        complete = pd.DataFrame(values[:, order], columns=numbered(self.p))
        own = {"school": [f"S{g + 101}" for g in school]}
        return Simulation(
            complete.mask(gaps[:, order]).assign(**own),
            square(weights != 0, order),
            complete=complete.assign(**own),
            design={"group": "school"},
        )
