"""Tables with discrete causes, and with categories."""

import numpy as np
import pandas as pd

STAR = {"ag", "bg", "cg"}


def pairs(graph):
    """The adjacent pairs of variables with one-letter names."""
    return {"".join(sorted(pair)) for pair in graph.edges[["source", "target"]].to_numpy()}


def children(g, acting, rng):
    a, b, c = acting + rng.standard_normal((3, len(g)))
    return pd.DataFrame({"g": g, "a": a, "b": b, "c": c})


def groups(seed=0, n=3000, share=0.5, shift=1.2):
    """The level of g shifts a, b and c."""
    rng = np.random.default_rng(seed)
    g = 1 * (rng.random(n) < share)
    return children(g, shift * g, rng)


def cut(seed=0, n=3000):
    """g is the sign of a continuum, which drives a, b and c."""
    rng = np.random.default_rng(seed)
    z = rng.standard_normal(n)
    return children(1 * (z > 0), 0.8 * z, rng)


def noisy(codes, levels, rng, share=0.2):
    return np.where(rng.random(len(codes)) < share, rng.integers(levels, size=len(codes)), codes)


def interaction(seed=0, n=1500):
    """a -> c <- b and c -> d, where neither a nor b alone says anything of c's mean."""
    rng = np.random.default_rng(seed)
    a, b = rng.choice(3, (2, n), p=[0.5, 0.3, 0.2])
    c = noisy((a + b) % 3, 3, rng)
    return pd.DataFrame({"a": a, "b": b, "c": c, "d": noisy(np.array([1, 2, 0])[c], 3, rng)})


def ratings(seed=0, n=1500):
    """A chain of continua, each seen on five points."""
    z = np.random.default_rng(seed).standard_normal((n, 4)).cumsum(axis=1) / np.sqrt([1, 2, 3, 4])
    return pd.DataFrame(np.digitize(z, [-1.2, -0.4, 0.4, 1.2]) + 1, columns=list("abcd"))


def bent(shape, seed=0, n=1000):
    """y follows `shape` of x, and w follows y."""
    x, e, w, v = np.random.default_rng(seed).standard_normal((4, n))
    y = shape(x) + e
    return pd.DataFrame({"x": x, "y": y, "w": y / y.std() + w, "v": v})
