"""Mean substitution: each gap gets the mean of its column (Wilks, 1932).

A binary or ordinal column gets its level nearest to the mean, and a nominal one its commonest.
"""

from functools import partial

import numpy as np

from halfseen.plugin import Context, Imputation, Imputer, Table
from halfseen_builtins.engines.normal.scale import Scale


class Mean(Imputer):
    """Mean substitution, a baseline that shrinks variances and correlations."""

    name = "mean"
    citation = (
        "Wilks, S. S. (1932). Moments and distributions of estimates of population parameters "
        "from fragmentary samples. Annals of Mathematical Statistics, 3, 163-195."
    )
    takes_nominal = True

    def impute(self, table: Table, context: Context) -> Imputation:
        predict = partial(_with_means, Scale.of(table))
        return Imputation(table, (predict(table.values),), predict=predict)


def _with_means(scale: Scale, values: np.ndarray) -> np.ndarray:
    return scale.fill(values, np.broadcast_to(0.0, (len(values), 1 + len(scale.centre))))
