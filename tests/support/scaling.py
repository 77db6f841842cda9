import numpy as np

import halfseen as hs


def mds(**options):
    return hs.method("mds", options)


def distances(points):
    return np.linalg.norm(points[..., None, :, :] - points[..., None, :], axis=-1)


def points(*shape, seed=0):
    return np.random.default_rng(seed).standard_normal(shape)


def proportional(a, b, tolerance=1e-4):
    return np.allclose(a / np.linalg.norm(a), b / np.linalg.norm(b), atol=tolerance, rtol=0)
