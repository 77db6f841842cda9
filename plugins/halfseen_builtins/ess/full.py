"""SS: every test counts on all n rows, however many cells are missing.

Cui, Groot and Heskes (2019), Learning causal structure from mixed data with missing values using
Gaussian copula models, Statistics and Computing 29.
"""

from halfseen.plugin import ESS, Batch, Estimate
from halfseen_builtins.engines.constraint.fisher_z import constant

CITATION = (
    "Cui, Groot and Heskes (2019). Learning causal structure from mixed data with missing values "
    "using Gaussian copula models. Statistics and Computing 29."
)


class Full(ESS):
    """The number of rows, whatever is missing (SS)."""

    name = "full"
    citation = CITATION

    def bind(self, estimate: Estimate) -> Batch:
        return constant(estimate.information)
