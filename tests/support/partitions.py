import numpy as np
import pandas as pd

import halfseen as hs
from halfseen.plugin import Column

NAMES = ["a1", "a2", "a3", "a4", "b1", "b2", "b3", "noise"]
LOADINGS = np.array(
    [[0.7, 0.9, -0.7, 0.7, 0, 0, 0, 0], [0, 0, 0, 0.3, -0.8, 0.7, 0.7, 0]],
)


def rows(n=1500, seed=0):
    rng = np.random.default_rng(seed)
    noise = np.sqrt(1 - (LOADINGS**2).sum(axis=0)) * rng.standard_normal((n, 8))
    return pd.DataFrame(rng.standard_normal((n, 2)) @ LOADINGS + noise, columns=NAMES)


def cluster(data, **options):
    return hs.cluster(data, estimator="pearson", **options)


def with_nominal(order):
    """Level 1 is high on the first factor, so no numbering of the levels is linear in it."""
    frame = rows()
    codes = np.array(order)[pd.qcut(frame.a1, 3, labels=False)]
    columns = [Column(name, "continuous") for name in NAMES]
    columns[0] = Column("a1", "nominal", ("x", "y", "z"))
    table = hs.Table(frame.assign(a1=codes).to_numpy(float), tuple(columns))
    design = np.c_[codes == 1, codes == 2, table.values[:, 1:]]
    return hs.Estimate.of(table, np.corrcoef(design.T), table.overlap)
