import numpy as np

import halfseen as hs
from halfseen.plugin import Column, Table


def table_of(values):
    return Table(values, tuple(Column(f"x{j}", "continuous") for j in range(values.shape[1])))


def holed(n, p, rate, seed=0):
    rng = np.random.default_rng(seed)
    values = rng.standard_normal((n, 1)) + rng.standard_normal((n, p)) * rng.uniform(0.5, 2, p)
    return np.where(rng.random((n, p)) < rate, np.nan, values + np.arange(p))


def em(values, **options):
    return hs.correlate(table_of(values), estimator={"name": "em", **options}, jobs=1)


def parameters(estimate):
    mean, deviations = (
        np.array(list(estimate.diagnostics[key].values()))
        for key in ("means", "standard_deviations")
    )
    return mean, estimate.correlations * np.outer(deviations, deviations)
