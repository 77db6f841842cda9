"""Checks for simulators, missingness mechanisms and metrics."""

from typing import Any

import numpy as np

from halfseen._base.context import Context
from halfseen._kinds.simulator import Simulation
from halfseen.linalg import square
from halfseen.testing import _samples as samples
from halfseen.testing._trials import analysis, fingerprint, may_refuse, require, run


def gives_a_truth_that_fits_its_table(method: Any) -> None:
    made = run(method)
    same = (made.data.astype(object) == made.complete.astype(object)) | made.data.isna()
    require(same.to_numpy().all(), "`data` must be `complete` with gaps made in it.")


def varies_with_the_seed(method: Any) -> None:
    first, second = (fingerprint(run(method, context=Context(seed))) for seed in (1, 2))
    require(first != second, "Every replicate would be the same. Draw from `context.rng()`.")


def takes_text_and_gaps(method: Any) -> None:
    data = samples.simulation().data
    data = data.mask(data > 1.5).assign(x1=np.where(data["x1"] > 0, "yes", "no"))
    with may_refuse():
        run(method, data)


def matches_variables_by_name(method: Any) -> None:
    truth: Any = samples.simulation()
    order = np.array([4, 2, 6, 0, 5, 3, 1])
    dag, correlations = square(truth.dag, order), square(truth.correlations, order)
    shuffled = Simulation(truth.data.iloc[:, order], dag, truth.clusters[order], correlations)
    scores = run(method), run(method, (getattr(analysis(), method.scores), shuffled))
    require(np.isclose(*scores, equal_nan=True), "The score depends on the order of the columns.")


CHECKS = {
    "simulator": (gives_a_truth_that_fits_its_table, varies_with_the_seed),
    "missingness": (takes_text_and_gaps,),
    "metric": (matches_variables_by_name,),
}
