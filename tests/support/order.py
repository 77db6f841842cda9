import numpy as np

import halfseen as hs


def model(seed, p, density=0.35):
    rng = np.random.default_rng(seed)
    weights = np.triu(rng.random((p, p)) < density, 1) * rng.uniform(0.4, 0.9, (p, p))
    shuffle = rng.permutation(p)
    weights = weights[np.ix_(shuffle, shuffle)]
    mixing = np.linalg.inv(np.eye(p) - weights)
    return weights != 0, mixing


def exact(mixing, n=10**6):
    return hs.Estimate.from_matrix(mixing.T @ mixing, n)


def edges(graph):
    return {tuple(row) for row in graph.edges[["source", "target", "type"]].to_numpy()}
