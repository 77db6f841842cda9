"""People over waves: a linear DAG within a wave, edges from each to the next, and stable levels.

Every variable follows its own past by 0.3. A random process need not be stationary.
"""

import numpy as np
import pandas as pd
from pydantic import Field

from halfseen.plugin import Context, Simulation, Simulator
from halfseen_builtins.engines.amputation import blurred_below_neighbour
from halfseen_builtins.engines.linear_sem import numbered, random_weights, solved

_WARM_UP = 20  # waves


class Panel(Simulator):
    """A random causal graph within waves and from each to the next, in people with own levels."""

    name = "panel"
    gap_options = ("rate",)

    p: int = Field(8, ge=2, le=2000, description="Variables")
    people: int = Field(300, ge=1, description="People")
    waves: int = Field(6, ge=2, description="Waves of each")
    rate: float = Field(
        0.05, ge=0, le=0.5, description="Every second column loses a share from U(0, 2 rate)"
    )

    def simulate(self, context: Context) -> Simulation:
        rng, p, shape = context.rng(), self.p, (self.people, self.p)
        now = random_weights(p, 1.5, rng, low=0.3, high=0.6)
        lagged = (rng.random((p, p)) < 0.75 / p) * rng.uniform(0.25, 0.4, (p, p))
        lagged *= rng.choice([-1, 1], (p, p))
        np.fill_diagonal(lagged, 0.3)
        level, states = 0.7 * rng.standard_normal(shape), [np.zeros(shape)]
        for _ in range(_WARM_UP + self.waves):
            states.append(solved(states[-1] @ lagged + rng.standard_normal(shape), now))
        values = (np.stack(states[-self.waves :], 1) + level[:, None]).reshape(-1, p)
        complete = pd.DataFrame(values, columns=numbered(p))
        person, wave = np.divmod(np.arange(len(values)), self.waves)
        own = {"person": person + 1001, "wave": wave + 1}
        return Simulation(
            complete.mask(blurred_below_neighbour(values, self.rate, rng)).assign(**own),
            now != 0,
            complete=complete.assign(**own),
            design={"group": "person", "time": "wave"},
            lagged=lagged != 0,
        )
