"""GESS: the mean of the pairs' effective sample sizes n_jk over all j < k.

Cui, Groot and Heskes (2019), Learning causal structure from mixed data with missing values using
Gaussian copula models, Statistics and Computing 29.
"""

import numpy as np

from halfseen.plugin import ESS, Batch, Estimate
from halfseen_builtins.engines.constraint.fisher_z import constant
from halfseen_builtins.ess.full import CITATION


class Global(ESS):
    """The mean effective sample size of all pairs (GESS)."""

    name = "global"
    citation = CITATION

    def bind(self, estimate: Estimate) -> Batch:
        return constant(estimate.sizes[~np.eye(len(estimate.names), dtype=bool)].mean())
