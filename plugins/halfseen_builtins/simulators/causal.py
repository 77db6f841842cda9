"""A random DAG under a linear Gaussian copula model, with mixed columns and gaps.

Each of the p(p - 1)/2 edges is there with probability degree / (p - 1) and has a weight from
U(0.1, 1), as in Kalisch and Buehlmann (2007). Margins and gaps follow Cui, Groot and Heskes (2017).
"""

from pathlib import Path
from typing import Literal, Self

import numpy as np
import pandas as pd
from pydantic import Field, FilePath, model_validator

from halfseen.graphs import topological_order
from halfseen.linalg import square
from halfseen.plugin import Context, HalfseenError, Simulation, Simulator
from halfseen_builtins.engines.amputation import CUI, below_neighbour
from halfseen_builtins.engines.linear_sem import draw_latent, numbered, observe, random_weights


class Causal(Simulator):
    """A random causal graph with continuous, ordinal and binary columns in random order."""

    name = "causal"
    citation = CUI
    gap_options = ("mechanism", "rate")

    p: int = Field(20, ge=2, le=5000, description="Columns")
    n: int = Field(1000, ge=1, description="Rows")
    degree: float = Field(2.0, ge=0, description="The mean number of neighbours")
    discrete: float = Field(0.5, ge=0, le=1, description="The share of columns with 2 or 5 levels")
    mechanism: Literal["mar", "mcar", "none"] = Field(
        "mar", description="mcar: gaps in every column; mar: as the missingness `paired`"
    )
    rate: float = Field(
        0.25, ge=0, le=0.5, description="A column with gaps loses a share from U(0, 2 rate)"
    )
    network: FilePath | None = Field(
        None,
        description="In place of the random graph, a labelled CSV of weights: the row causes "
        "the column, and the diagonal holds the noise variances",
    )

    @model_validator(mode="after")
    def _one_graph(self) -> Self:
        if self.network and self.model_dump(include={"p", "degree"}, exclude_defaults=True):
            raise ValueError("p and degree would be ignored, since the network gives the graph")
        return self

    def simulate(self, context: Context) -> Simulation:
        rng, p = context.rng(), self.p
        if self.network is None:
            weights, variances = random_weights(p, self.degree, rng), np.ones(p)
        else:
            weights, variances = _read_network(self.network)
        latent, correlations = draw_latent(weights, variances, self.n, rng)
        values = observe(latent, self.discrete, rng)
        gaps = self._gaps(values, rng)
        order = rng.permutation(len(weights))
        complete = pd.DataFrame(values[:, order], columns=numbered(len(order)))
        data, dag = complete.mask(gaps[:, order]), square(weights != 0, order)
        return Simulation(data, dag, correlations=square(correlations, order), complete=complete)

    def _gaps(self, values: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        shares = rng.uniform(0, 2 * self.rate, values.shape[1:])
        if self.mechanism == "mcar":
            return rng.random(values.shape) < shares
        if self.mechanism == "mar":
            return below_neighbour(pd.DataFrame(values), shares, rng)
        return np.zeros(values.shape, dtype=bool)


def _read_network(path: Path) -> tuple[np.ndarray, np.ndarray]:
    try:
        stored = pd.read_csv(path, index_col=0).to_numpy(float)
    except ValueError as error:
        raise HalfseenError(f"The network {path} must be a CSV of numbers: {error}") from None
    variances = stored.diagonal()
    if stored.shape[0] != stored.shape[1] or not np.isfinite(stored).all() or min(variances) <= 0:
        raise HalfseenError(
            f"The network {path} must be a labelled square matrix with a positive diagonal."
        )
    weights = stored - np.diag(variances)
    if topological_order(weights != 0) is None:
        raise HalfseenError(f"The network {path} has a cycle. Set one of its weights to 0.")
    return weights, variances
