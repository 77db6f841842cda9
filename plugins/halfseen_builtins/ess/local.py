"""LESS: the mean of the pairs' effective sample sizes n_jk over j < k within {x, y, S}.

Cui, Groot and Heskes (2019), Learning causal structure from mixed data with missing values using
Gaussian copula models, Statistics and Computing 29.
"""

from halfseen.plugin import ESS, Batch, Estimate
from halfseen_builtins.engines.constraint.fisher_z import local_sizes
from halfseen_builtins.ess.full import CITATION


class Local(ESS):
    """The mean effective sample size of the pairs within each query (LESS)."""

    name = "local"
    citation = CITATION

    def bind(self, estimate: Estimate) -> Batch:
        return local_sizes(estimate)
