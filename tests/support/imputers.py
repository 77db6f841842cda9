import numpy as np

import halfseen as hs
from halfseen.plugin import Column, Table

FILLING = ["copula", "mean", "em", "da", "pls"]


def table_of(values):
    return Table(values, tuple(Column(f"x{j}", "continuous") for j in range(values.shape[1])))


def impute(table, name, jobs=1, seed=0, **options):
    return hs.impute(table, imputer={"name": name, **options}, jobs=jobs, seed=seed)


def correlated(n, p, r, seed=0):
    rng = np.random.default_rng(seed)
    return r**0.5 * rng.standard_normal((n, 1)) + (1 - r) ** 0.5 * rng.standard_normal((n, p))
