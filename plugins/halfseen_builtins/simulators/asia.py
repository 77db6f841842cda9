"""The Asia network of Lauritzen and Spiegelhalter (1988) as a linear Gaussian copula model.

Weights are drawn from U(0.1, 1) for each table, as in Cui, Groot and Heskes (2017).
"""

import numpy as np
import pandas as pd
from pydantic import Field

from halfseen.plugin import Context, Simulation, Simulator
from halfseen_builtins.engines.amputation import CUI
from halfseen_builtins.engines.linear_sem import draw_latent, observe

_PARENTS = {
    "asia": (),
    "tub": ("asia",),
    "smoke": (),
    "lung": ("smoke",),
    "bronc": ("smoke",),
    "either": ("tub", "lung"),
    "xray": ("either",),
    "dysp": ("bronc", "either"),
}


class Asia(Simulator):
    """The Asia network's eight variables, with no gaps."""

    name = "asia"
    citation = CUI

    n: int = Field(1000, ge=1, description="Rows")
    discrete: float = Field(0.0, ge=0, le=1, description="The share of columns with 2 or 5 levels")

    def simulate(self, context: Context) -> Simulation:
        rng = context.rng()
        dag = np.array([[cause in parents for parents in _PARENTS.values()] for cause in _PARENTS])
        weights = dag * rng.uniform(0.1, 1, dag.shape)
        latent, correlations = draw_latent(weights, np.ones(len(dag)), self.n, rng)
        data = pd.DataFrame(observe(latent, self.discrete, rng), columns=list(_PARENTS))
        return Simulation(data, dag=dag, correlations=correlations)
