"""Estimated latent correlations against the true: sqrt(mean over j < k of (r_jk - rho_jk)^2).

A variable that was left out, or is nominal, does not count.
"""

import numpy as np
import pandas as pd

from halfseen.plugin import Estimate, Metric, Simulation


class CorrelationError(Metric[Estimate]):
    """The root mean squared error of the latent correlations."""

    name = "correlation-error"
    scores = "estimate"
    needs = "correlations"

    def score(self, found: Estimate, truth: Simulation) -> float:
        names = list(truth.names)
        true = pd.DataFrame(truth.correlations, names, names)
        errors = (found.matrix.reindex_like(true) - true).to_numpy()
        return float(np.sqrt(np.nanmean(errors[np.triu_indices(len(errors), 1)] ** 2)))
