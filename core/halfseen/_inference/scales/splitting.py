"""Parting a cluster that holds two closely related constructs.

Clusters go by how much the items have in common, so two constructs that correlate 0.8 may share
one. A graph needs them apart: held fixed, their blend would not separate their neighbours.
"""

import numpy as np

from halfseen._base.names import places
from halfseen._data.estimate import Estimate
from halfseen._inference.scales import factor
from halfseen._inference.scales.constructs import among
from halfseen._inference.scales.reliability import clusters_as_scales
from halfseen.linalg import square

_FEWEST = 3  # items in a part
_GAIN = 3  # in deviance, for each item that had to be placed
_LEFT = 0.3  # the share of the misfit, beyond chance, that two constructs may leave


def parted(estimate: Estimate, assignment: np.ndarray) -> np.ndarray:
    """With a new number for each part that is split off."""
    assignment = assignment.copy()
    waiting = [[*scale.items] for scale in clusters_as_scales(estimate, assignment).values()]
    while waiting:
        items = np.array(waiting.pop(), object)
        own = places(items, estimate.names)
        rows = float(square(estimate.sizes, own)[np.triu_indices(len(own), 1)].mean())
        if (half := _half(among(estimate, [*items]), rows)) is not None:
            assignment[own[half]] = assignment.max() + 1
            waiting += [[*items[half]], [*items[~half]]]
    return assignment


def _half(matrix: np.ndarray, rows: float) -> np.ndarray | None:
    """The mask of one of two constructs, if those fit far better than one."""
    if (m := len(matrix)) < 2 * _FEWEST:
        return None
    found = factor.loadings(matrix)
    left = (matrix - np.outer(found, found)) * (1 - np.eye(m))
    ranks = (np.linalg.eigh(left)[1][:, -1] * np.sign(found)).argsort().argsort()
    halves = [ranks < size for size in range(_FEWEST, m - _FEWEST + 1)]
    two = [rows * _deviance(matrix, _of_two(matrix, half)) for half in halves]
    one, chance = rows * _deviance(matrix, np.outer(found, found)), m * (m - 3) / 2
    clear = one - min(two) > _GAIN * m and min(two) - 2 * chance < _LEFT * (one - 2 * chance)
    return halves[int(np.argmin(two))] if clear or min(two) < 2 * chance < one - _GAIN * m else None


def _of_two(matrix: np.ndarray, half: np.ndarray) -> np.ndarray:
    found = np.empty(len(matrix))
    for part in (half, ~half):
        found[part] = factor.loadings(square(matrix, np.flatnonzero(part)))
    products, across = np.outer(found, found), half != half[:, None]
    between = matrix[across] @ products[across] / (products[across] @ products[across])
    return np.asarray(products * np.where(across, np.clip(between, -1, 1), 1))


def _deviance(matrix: np.ndarray, common: np.ndarray) -> float:
    """For one row, of the model whose correlations are `common`."""
    ratios = np.linalg.eigvals(
        np.linalg.solve(common + np.diag(1 - common.diagonal()), matrix)
    ).real
    return float((ratios - 1 - np.log(np.maximum(ratios, 1e-9))).sum())
