"""The inputs of the checks. Each call returns a fresh copy, which a faulty method may spoil."""

from collections.abc import Callable
from copy import deepcopy
from functools import cache, wraps
from typing import Any, TypeVar, cast

import numpy as np
import pandas as pd

from halfseen._base.context import Context
from halfseen._base.names import default_names
from halfseen._data.column import Column
from halfseen._data.estimate import Estimate
from halfseen._data.table import Table
from halfseen._kinds.estimator import Estimator, run_estimator
from halfseen._kinds.simulator import Simulation
from halfseen._registry import method
from halfseen.linalg import to_correlation

T = TypeVar("T")

GROUPS = np.repeat([1, 2, 3], 4)
FAMILIES = [(0, ()), (2, (0,)), (2, (0, 1)), (1, (2, 3, 4))]
CHILDREN = 24


def copied(function: Callable[..., T]) -> Callable[..., T]:
    once = cache(function)

    @wraps(function)
    def fresh(*arguments: Any) -> T:
        return deepcopy(once(*arguments))

    return fresh


def dag() -> np.ndarray:
    """x1 -> x3 <- x2 with x3 -> x4, and apart from those the chain x5 -> x6 -> x7."""
    edges = np.zeros((7, 7), dtype=bool)
    edges[[0, 1, 2, 4, 5], [2, 2, 3, 5, 6]] = True
    return edges


def implied(edges: np.ndarray) -> np.ndarray:
    mixing = np.linalg.inv(np.eye(len(edges)) - 0.8 * edges)
    return to_correlation(mixing.T @ mixing)


def gaussian(correlations: np.ndarray, n: int, missing: float) -> Table:
    """Normal rows, of whose cells a share is missing completely at random."""
    rng, p = np.random.default_rng(0), len(correlations)
    values = rng.standard_normal((n, p)) @ np.linalg.cholesky(correlations).T
    values[rng.random((n, p)) < missing] = np.nan
    return Table(values, tuple(Column(name, "continuous") for name in default_names(p)))


def mixed(nominal: bool = False) -> Table:
    """Rows from `dag`, in which x2 is binary, x4 ordinal and x5, if asked, nominal."""
    table = gaussian(implied(dag()), 400, 0.08)
    values, columns = table.values, list(table.columns)
    cuts: dict[int, Any] = {1: ("binary", [0]), 3: ("ordinal", [-0.8, 0, 0.8])}
    if nominal:
        cuts[4] = "nominal", [-0.4, 0.4]
    for j, (kind, at) in cuts.items():
        values[:, j] = np.where(np.isnan(values[:, j]), np.nan, np.digitize(values[:, j], at))
        columns[j] = Column(columns[j].name, kind, tuple("abcd"[: len(at) + 1]))
    return Table(values, tuple(columns))


def estimated(table: Table) -> Estimate:
    """By the default estimator, so that a method finds the draws that it may need."""
    return run_estimator(cast(Estimator, method("estimator")), table, Context())


@copied
def mixed_estimate(nominal: bool = False) -> Estimate:
    return estimated(mixed(nominal))


@copied
def chain_estimate() -> Estimate:
    return estimated(gaussian(implied(dag()), 3000, 0.05))


@copied
def fork_estimate() -> Estimate:
    """The first variable causes each of the others, and nothing else joins them."""
    edges = np.zeros((CHILDREN + 1, CHILDREN + 1))
    edges[0, 1:] = 0.7
    return estimated(gaussian(implied(edges), 400, 0.2))


@copied
def groups_estimate() -> Estimate:
    within = np.where(GROUPS[:, None] == GROUPS, 0.7, 0.0)
    return estimated(gaussian(within + 0.3 * np.eye(len(GROUPS)), 400, 0.05))


def queries(size: int) -> np.ndarray:
    """Forty queries about the variables of `dag`, each with a set of `size`."""
    every = np.tile(np.arange(len(dag())), (40, 1))
    return np.ascontiguousarray(np.random.default_rng(size).permuted(every, axis=1)[:, : size + 2])


def plane(noise: float = 0.0, seed: int = 0) -> np.ndarray:
    """The distances between twelve points in a plane."""
    points = np.random.default_rng(0).random((12, 2))
    return distances(points + np.random.default_rng(seed).normal(0, noise, points.shape))


def distances(points: np.ndarray) -> np.ndarray:
    return np.linalg.norm(points[:, None] - points, axis=-1)


def simulation() -> Simulation:
    table = gaussian(implied(dag()), 400, 0.0)
    clusters = np.array([1, 1, 1, 1, 2, 2, 2])
    data = pd.DataFrame(table.values, columns=table.names)
    return Simulation(data, dag(), clusters, implied(dag()))
