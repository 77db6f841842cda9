"""How badly a DAG fits the correlations: its deviance over what sampling alone would leave.

That is about 1 where the missing edges are truly absent, and 1.5 where some weak ones were missed.
On real tables, which have hidden causes and errors of measurement, it is often 3 or more.
"""

import numpy as np

from halfseen.linalg import square
from halfseen.plugin import Estimate


def misfit(estimate: Estimate, dag: np.ndarray) -> float:
    """1 for a DAG that leaves nothing to test."""
    matrix, blocks = estimate.unshrunk, estimate.blocks
    past = estimate.design.past(estimate.names)
    dag = dag | np.triu(np.outer(past, past), 1)  # no graph is meant to explain the lags
    free = ~(dag | dag.T | estimate.untestable | np.eye(len(dag), dtype=bool))
    if not free.any():
        return 1.0
    deviance = -np.linalg.slogdet(matrix)[1]
    for v, parents in enumerate(dag.T):
        family = blocks.columns(np.r_[np.flatnonzero(parents), v])
        pivots = np.linalg.cholesky(square(matrix, family)).diagonal()
        deviance += 2 * np.log(pivots[-blocks.widths[v] :]).sum()
    noise = np.outer(blocks.widths, blocks.widths) / np.maximum(estimate.sizes, 1)
    return float(2 * deviance / noise[free].sum())
