"""The variance of a function of the correlations.

It is taken over the posterior draws. Without them it comes from the delta method: with G the
gradient, and H = G less the row sums of G * R on its diagonal,

    variance = 2 trace(H R H R) / n  +  2 sum_jk G_jk^2 (1 - r_jk^2)^2 (1 / n_jk - 1 / n)

The first term is that of n complete Gaussian rows. The second treats what each pair lost as
independent noise in its correlation, which unlike sampling error does not cancel between pairs.
"""

import numpy as np

from halfseen._data.estimate import Estimate

Z_95 = 1.959963984540054
_FEWEST_DRAWS = 48  # with fewer, their spread is itself too uncertain


def posterior_draws(estimate: Estimate) -> np.ndarray | None:
    """The draws, if their spread is the whole uncertainty; that of imputations is only a part."""
    draws = estimate.draws if estimate.draws_kind == "posterior" else None
    return draws if draws is not None and len(draws) >= _FEWEST_DRAWS else None


def submatrices(matrix: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """The k x k block of `matrix` for each row of k `columns`."""
    return matrix[..., columns[..., :, None], columns[..., None, :]]


def delta_variance(estimate: Estimate, columns: np.ndarray, gradient: np.ndarray) -> np.ndarray:
    """For each row of `columns`, given the gradient with respect to its block of correlations."""
    correlations, width = submatrices(estimate.correlations, columns), columns.shape[-1]
    sizes = submatrices(estimate.sizes, estimate.blocks.owners[columns])
    gradient = (gradient + gradient.mT) / 2
    scaling = np.eye(width) * (gradient * correlations).sum(axis=-1, keepdims=True)
    product = (gradient - scaling) @ correlations

    def precision(rows: np.ndarray | float) -> np.ndarray:
        return 1 / np.maximum(rows - width - 1, 1e-9)

    lost = np.maximum(precision(sizes) - precision(estimate.information), 0)
    terms = product * product.mT * precision(estimate.information)
    terms += (gradient * (1 - correlations**2)) ** 2 * lost
    return 2 * terms.sum(axis=(-2, -1))
