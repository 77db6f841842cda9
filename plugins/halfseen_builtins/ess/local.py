"""LESS: the mean of the pairs' effective sample sizes n_jk over j < k within {x, y, S}.

Cui, Groot and Heskes (2019), Learning causal structure from mixed data with missing values using
Gaussian copula models, Statistics and Computing 29.
"""

import numpy as np

from halfseen.plugin import ESS, Batch, Estimate, kernel, plain
from halfseen_builtins.ess.full import CITATION, constant


class Local(ESS):
    """The mean effective sample size of the pairs within each query (LESS)."""

    name = "local"
    citation = CITATION

    def bind(self, estimate: Estimate) -> Batch:
        sizes = plain(estimate.sizes)
        if (sizes == sizes[0, -1]).all():
            return constant(sizes[0, -1])

        def ess(queries: np.ndarray) -> np.ndarray:
            means = np.empty(len(queries))
            _means(sizes, plain(queries, np.int64), means)
            return means

        return ess


@kernel
def _means(sizes: np.ndarray, queries: np.ndarray, means: np.ndarray) -> None:
    width = queries.shape[1]
    for q in range(len(queries)):
        total = 0.0
        for j in range(width):
            for k in range(j + 1, width):
                total += sizes[queries[q, j], queries[q, k]]
        means[q] = total / (width * (width - 1) // 2)
