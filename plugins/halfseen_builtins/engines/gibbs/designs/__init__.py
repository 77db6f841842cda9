"""How the rows of latent values hang together, for each kind of design."""

import numpy as np

from halfseen_builtins.engines.gibbs.designs.grouped import Grouped
from halfseen_builtins.engines.gibbs.designs.independent import Independent
from halfseen_builtins.engines.gibbs.designs.lagged import Lagged
from halfseen_builtins.engines.gibbs.designs.sampled import Sampled
from halfseen_builtins.engines.gibbs.layout import Layout


def row_model(layout: Layout, rng: np.random.Generator, prior_df: float | None) -> Independent:
    design = layout.design
    nested = Lagged if design.lagged else Grouped
    model = nested if design.nested else Sampled if design.sampled else Independent
    return model(layout, rng, prior_df)
