import numpy as np
from scipy.linalg import block_diag

import halfseen as hs

METHODS = ["components", "forgy", "hierarchical"]


def population(sizes, loading=0.7, between=0.3, noise=0):
    labels = np.repeat(np.arange(len(sizes)) + 1, sizes)
    matrix = loading**2 * np.where(labels[:, None] == labels, 1, between)
    np.fill_diagonal(matrix, 1)
    return block_diag(matrix, np.eye(noise)), np.r_[labels, np.zeros(noise, dtype=int)]


def sample(matrix, n=400, seed=0):
    rng = np.random.default_rng(seed)
    rows = rng.standard_normal((n, len(matrix))) @ np.linalg.cholesky(matrix).T
    return hs.Estimate.from_matrix(np.corrcoef((rows * rng.choice([-1, 1], len(matrix))).T), n)
