"""How far a table departs from the copula's linear relations between latent values.

Under the model, a chain's latent values are a normal sample, gaps and ties notwithstanding. So
the squares of the other columns explain none of a column's residual variance. The share that
they do explain, beyond chance, is the column's curvature.
"""

import numpy as np

from halfseen_builtins.engines.gibbs.chain import Chain


def curvature(chain: Chain) -> np.ndarray:
    """A share for each matrix column; 0 for a nominal one, and where the rows are too few."""
    layout = chain.layout
    z = chain.model.sample()
    ordered, shares = np.flatnonzero(layout.continua), np.zeros(layout.q)
    added, spare = len(ordered) - 1, z.shape[1] - layout.q - len(ordered)
    if added < 1 or spare < 2 * layout.q:
        return shares
    z -= z.mean(axis=1, keepdims=True)
    both = np.vstack((z, z[ordered] ** 2))
    both -= both.mean(axis=1, keepdims=True)
    products = both @ both.T
    np.fill_diagonal(products, products.diagonal() * (1 + 1e-9) + 1e-9)
    linear, full = np.linalg.inv(products[: layout.q, : layout.q]), np.linalg.inv(products)
    own = layout.q + np.arange(len(ordered))  # a column's own square does not count
    curved = full[ordered, ordered] - full[ordered, own] ** 2 / full[own, own]
    chance = (added + 3 * np.sqrt(2 * added)) / (added + spare)  # the mean and three deviations
    shares[ordered] = np.maximum(1 - linear[ordered, ordered] / curved - chance, 0)
    return shares
