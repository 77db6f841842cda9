"""Checks for simulators, missingness mechanisms and metrics."""

from numbers import Real
from typing import Any

import numpy as np

from halfseen import graphs
from halfseen._context import Context
from halfseen._results.estimate import square
from halfseen._studies.kinds import Simulation
from halfseen.testing import _samples as samples
from halfseen.testing._trials import analysis, fingerprint, may_refuse, require, run


def gives_a_truth_that_fits_its_table(method: Any) -> None:
    made = run(method)
    require(isinstance(made, Simulation), "Return a `Simulation`.")
    p = len(made.names)
    require(len(set(made.names)) == p, "Two columns have one name.")
    for truth, shape in (("dag", (p, p)), ("clusters", (p,)), ("correlations", (p, p))):
        value = getattr(made, truth)
        require(value is None or np.shape(value) == shape, f"`{truth}` must have shape {shape}.")
    if made.dag is not None:
        acyclic = graphs.topological_order(np.asarray(made.dag, dtype=bool)) is not None
        require(acyclic, "`dag` has a cycle.")
    same = (made.data.astype(object) == made.complete.astype(object)) | made.data.isna()
    require(same.to_numpy().all(), "`data` must be `complete` with gaps made in it.")


def varies_with_the_seed(method: Any) -> None:
    first, second = (fingerprint(run(method, context=Context(seed))) for seed in (1, 2))
    require(first != second, "Every replicate would be the same. Draw from `context.rng()`.")


def gives_a_boolean_mask(method: Any) -> None:
    _require_mask(run(method), samples.simulation().data.shape)


def takes_text_and_gaps(method: Any) -> None:
    data = samples.simulation().data
    data = data.mask(data > 1.5).assign(x1=np.where(data["x1"] > 0, "yes", "no"))
    with may_refuse():
        _require_mask(run(method, data), data.shape)


def _require_mask(mask: Any, shape: tuple[int, int]) -> None:
    mask = np.asarray(mask)
    require(mask.dtype == bool and mask.shape == shape, "Return a bool for each cell.")


def gives_a_number(method: Any) -> None:
    score = run(method)
    require(isinstance(score, Real | np.bool_), f"Return a number or a bool, not {score!r}.")


def matches_variables_by_name(method: Any) -> None:
    truth: Any = samples.simulation()
    order = np.array([4, 2, 6, 0, 5, 3, 1])
    shuffled = Simulation(
        truth.data.iloc[:, order],
        square(truth.dag, order),
        truth.clusters[order],
        square(truth.correlations, order),
    )
    scores = run(method), run(method, (getattr(analysis(), method.scores), shuffled))
    require(np.isclose(*scores, equal_nan=True), "The score depends on the order of the columns.")


CHECKS = {
    "simulator": (gives_a_truth_that_fits_its_table, varies_with_the_seed),
    "missingness": (gives_a_boolean_mask, takes_text_and_gaps),
    "metric": (gives_a_number, matches_variables_by_name),
}
