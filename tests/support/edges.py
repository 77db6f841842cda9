import numpy as np

import halfseen as hs

EDGES = [("a", "c"), ("b", "c"), ("c", "d"), ("e", "f")]


def model(n=1000, names="abcdef"):
    """Exact correlations of a -> c <- b, c -> d and e -> f, with a negative b -> c."""
    weights = np.zeros((6, 6))
    weights[[0, 1, 2, 4], [2, 2, 3, 5]] = 0.8, -0.6, 0.7, 0.5
    total = np.linalg.inv(np.eye(6) - weights)
    return hs.Estimate.from_matrix(total.T @ total, n, list(names))
