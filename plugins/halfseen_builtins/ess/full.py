"""SS: every test counts on all n rows, however many cells are missing.

Cui, Groot and Heskes (2019), Learning causal structure from mixed data with missing values using
Gaussian copula models, Statistics and Computing 29.
"""

import numpy as np

from halfseen.plugin import ESS, Batch, Estimate

CITATION = (
    "Cui, Groot and Heskes (2019). Learning causal structure from mixed data with missing values "
    "using Gaussian copula models. Statistics and Computing 29."
)


class Full(ESS):
    """The number of rows, whatever is missing (SS)."""

    name = "full"
    citation = CITATION

    def bind(self, estimate: Estimate) -> Batch:
        return constant(estimate.n)


def constant(size: float) -> Batch:
    return lambda queries: np.full(len(queries), float(size))
