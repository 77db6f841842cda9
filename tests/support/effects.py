import numpy as np

import halfseen as hs


def exact(weights, n=1000):
    """The estimate of a linear model without sampling error, and its true total effects."""
    total = np.linalg.inv(np.eye(len(weights)) - weights)
    spread = np.linalg.norm(total, axis=0)
    names = list("abcdefgh"[: len(weights)])
    return hs.Estimate.from_matrix(total.T @ total, n, names), total * spread[:, None] / spread


def weights_of(*edges):
    weights = np.zeros((4, 4))
    for k, (a, b) in enumerate(edges):
        weights["abcd".index(a), "abcd".index(b)] = 0.5 + k / 10
    return weights
