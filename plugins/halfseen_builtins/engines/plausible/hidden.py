"""The edges that a hidden common cause explains better than an arrow.

If a causes b, whatever moves a moves b. If they only share a hidden cause, b goes with the part of
a that a's parents leave unexplained. So b is regressed on that residual in place of a, and then
does without those of a's parents that it only needed to cancel them. This is one step of fitting
a <-> b (Drton, Eichler and Richardson, 2009), and so understates that model's fit.
"""

import numpy as np

from halfseen.graphs import edge_list
from halfseen.linalg import square
from halfseen.plugin import Estimate

_LEAD = 8.0  # in -2 log likelihood, with 2 log n for each parent saved


def hidden_causes(
    estimate: Estimate, dag: np.ndarray, pdag: np.ndarray, asked: np.ndarray
) -> np.ndarray:
    """Symmetric, among the `asked` arrows of `pdag`, which is the class of `dag`. Only a linear
    edge out of a variable that may have parents can tell."""
    single, found = estimate.blocks.widths == 1, np.zeros_like(dag)
    for a, b in edge_list(asked & pdag & ~pdag.T & np.outer(single, single)):
        of_a = pdag[:, a] & (~pdag[a] | dag[:, b])
        if of_a.any() and not estimate.turns(estimate.names[a], estimate.names[b]):
            found[a, b] = found[b, a] = _lead(estimate, a, b, of_a, dag[:, b]) > _LEAD
    return found


def _lead(estimate: Estimate, a: int, b: int, of_a: np.ndarray, of_b: np.ndarray) -> float:
    """By how much a <-> b scores better than a -> b, with these masks of their parents."""
    others = np.flatnonzero((of_a | of_b) & (np.arange(len(of_a)) != a))
    columns = estimate.blocks.columns(np.r_[others, a, b])
    owners, matrix = estimate.blocks.owners[columns], square(estimate.unshrunk, columns)
    causes, kept = of_a[owners], of_b[owners]
    n = max(float(estimate.sizes[b, np.r_[others, a]].mean()), 4.0)
    arrow = _left(matrix, kept)
    weights = np.eye(len(matrix))
    weights[-2, causes] = -np.linalg.solve(matrix[causes][:, causes], matrix[causes, -2])
    matrix = weights @ matrix @ weights.T
    left, saved = _left(matrix, kept), 0.0
    while len(shared := np.unique(owners[causes & kept])):
        without = [_left(matrix, kept & (owners != c)) for c in shared]
        if n * np.log(min(without) / left) > 2 * np.log(n):
            break
        left, saved = min(without), saved + 2 * np.log(n)
        kept = kept & (owners != shared[np.argmin(without)])
    return float(saved - n * np.log(left / arrow))


def _left(matrix: np.ndarray, given: np.ndarray) -> float:
    """The variance of the last column that the `given` ones leave."""
    cross = matrix[given, -1]
    return max(float(1 - cross @ np.linalg.solve(matrix[given][:, given], cross)), 1e-12)
