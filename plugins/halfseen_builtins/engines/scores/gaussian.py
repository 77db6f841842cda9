"""The score of a variable v with the parents Pa; a DAG's is their sum, and lower is better:

    n log det Cov(v | Pa)  +  c sum_u (3/4 n / GESS)  +  c p_D(v | Pa) / 4  +  sum_u n k_u k_v

Here c = penalty log n; by default 2 log n, or more if chance would beat that among so many pairs.
Gaps and ties make correlations noisier than n rows would, so each parent u costs more: on average,
by the global effective sample size, and for this very family, by its effective number of
parameters p_D among the posterior draws (Spiegelhalter and others, 2002). Without such draws,
sum_u n / n_uv stands in for p_D. On complete normal data the score is BIC.

k is a variable's curvature: the share of its residual variance that non-linear relations explain.
Those alone can leave two variables a partial correlation of up to sqrt(k_u k_v), which the last
term makes an edge exceed. Every term is the same for all DAGs of an equivalence class. Apart from
them, where y is U-shaped in x, the edge x -> y is credited with what the square of x explains.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc, chdtri

from halfseen.plugin import Blocks, Estimate, ScoreInput, kernel, plain

_LOCAL = 0.25  # the weight of a family's own noise against the table's average
_OWN = 0.6  # no edge costs less than this share of what its own pair's noise calls for
_LEAST_PD = 0.7  # a parent adds about 1 or more to p_D; this allows for Monte Carlo error
_DRAWS = 62  # with the estimate and their mean, whole vectors; more gave no better graphs
_SUGGESTIVE = 6.0  # a gain beyond the number of parameters
_MOST_PARENTS = 100  # matrix columns
_MOST_ROWS = 1e8  # beyond this, an edge's cost would drown in the rounding of the fit


NEVER, UNBOUNDED = 1e30, 1e20
_helper = kernel(helper=True, fast=True, _nrt=False)


class Gaussian(NamedTuple):
    """`stack[:, :, d]` is the estimate for d = 0, then the mean of the draws, then the draws.

    `costs[v, u]` is the part of a parent's penalty that is fixed. `noise` is the weight of
    p_D / n, and `least` what that adds at least for a column. The rest is scratch, whose size
    bounds that of a family.
    """

    correlations: np.ndarray
    stack: np.ndarray
    starts: np.ndarray
    costs: np.ndarray
    n: float
    noise: float
    least: float
    columns: np.ndarray
    low: np.ndarray
    rows: np.ndarray
    left: np.ndarray

    def fresh(self) -> "Gaussian":
        return Gaussian(*self[:7], *map(np.empty_like, self[7:]))

    def load(self, correlations: np.ndarray) -> None:
        """Replace the matrix of a stack of one."""
        self.correlations[:] = self.stack[:, :, 0] = correlations


def of_matrix(
    stack: np.ndarray, blocks: Blocks, n: float, costs: np.ndarray, most: int = _MOST_PARENTS
) -> Gaussian:
    """With no weight on the draws. A family may have `most` columns."""
    stack = plain(np.atleast_3d(stack))
    (q, _, lanes), m = stack.shape, min(len(stack), most)
    scratch = np.empty(m, np.int64), np.empty((m, m, lanes)), np.empty((m, q)), np.empty((2, q))
    return Gaussian(
        plain(stack[:, :, 0]), stack, blocks.starts, plain(costs), n, 0.0, 0.0, *scratch
    )


def of_estimate(given: ScoreInput, redrawn: bool = False) -> tuple[Gaussian, float]:
    """The score, and the unit in which it counts. That keeps rounding far below what the search
    takes for a tie; else it would chase it for ever. One for `redrawn` correlations does without
    p_D."""
    estimate, penalty = given.estimate, given.penalty
    p, widths, n = len(estimate.names), estimate.blocks.widths, float(estimate.information)
    testable = ~(estimate.untestable | np.eye(p, dtype=bool))
    gess = max(float(estimate.sizes[testable].mean()), 4.0) if testable.any() else n
    unit = penalty * np.log(n) if penalty else max(2 * np.log(n), above_chance(p))
    stack = np.atleast_3d(estimate.unshrunk) if redrawn else _stack(estimate)
    sampled, loss = stack.shape[2] > 1, n / np.maximum(estimate.sizes, 1)
    parameters = np.outer(widths, widths)
    factor = (1 - _LOCAL) * n / gess + _LOCAL * (1.0 if sampled else loss)
    costs = _threshold(unit, parameters) * np.maximum(factor, _OWN * loss)
    costs = np.maximum(costs - sampled * _LOCAL * unit * parameters, 0)
    shares = np.array([estimate.curvature.get(name, 0.0) for name in estimate.names])
    n = min(n, _MOST_ROWS)
    scale = max(1.0, n / 1e4)
    fixed = (widths + given.constraints.required.T @ widths).max()
    most = int(fixed + min(_MOST_PARENTS, max(gess // 5, 1)))
    costs = (costs + n * np.outer(shares, shares)) / scale
    for x, y, share in estimate.turning:
        if {x, y} <= {*estimate.names}:
            costs[estimate.names.index(y), estimate.names.index(x)] += n * np.log1p(-share) / scale
    weight = _LOCAL * unit / scale
    normal = of_matrix(stack, estimate.blocks, n / scale, costs, most)
    return normal._replace(noise=n * weight, least=sampled * _LEAST_PD * weight), scale


def above_chance(p: int) -> float:
    """The cost at which independent variables give a quarter of a false edge in all."""
    return float(chdtri(1, 0.5 / (p * (p - 1))))


def _threshold(unit: float, parameters: np.ndarray) -> np.ndarray:
    """What chance exceeds with that many parameters as rarely as it exceeds `unit` with one."""
    counts = np.arange(1, parameters.max() + 1)
    return np.minimum(chdtri(counts, chdtrc(1, unit)), unit * counts)[parameters - 1]


def _stack(estimate: Estimate) -> np.ndarray:
    draws = estimate.draws if estimate.draws_kind == "posterior" else None
    layers = [estimate.unshrunk]
    if draws is not None and len(draws) >= _DRAWS:
        draws = draws[np.arange(_DRAWS) * len(draws) // _DRAWS]
        layers += [draws.mean(axis=0), *draws]
    return np.stack(layers, axis=-1)


@kernel(helper=True, forceinline=True, _nrt=False)
def _columns(model: Gaussian, v: int, parents: np.ndarray) -> int:
    """List the parents' matrix columns and then the variable's own; 0 if they are too many."""
    m = 0
    for k in range(len(parents) + 1):
        u = parents[k] if k < len(parents) else v
        for c in range(model.starts[u], model.starts[u + 1]):
            if m == model.columns.size:
                return 0
            model.columns[m] = c
            m += 1
    return m


@_helper
def score(model: Gaussian, stack: np.ndarray, v: int, parents: np.ndarray) -> float:
    """Eliminate the parents in every matrix of the stack at once."""
    columns, low = model.columns, model.low
    m, lanes = _columns(model, v, parents), stack.shape[2]
    if m == 0:
        return NEVER
    total = 0.0
    for u in parents:
        total += model.costs[v, u]
    for a in range(m):
        for b in range(a + 1):  # low[a, b] is L D, and low[b, a] is L
            cell, given = low[a, b], stack[columns[a], columns[b]]
            for d in range(lanes):
                cell[d] = given[d]
            for c in range(b):
                left, right = low[a, c], low[c, b]
                for d in range(lanes):
                    cell[d] -= left[d] * right[d]
            if b < a:
                unit, pivot = low[b, a], low[b, b]
                for d in range(lanes):
                    unit[d] = cell[d] / pivot[d]
        if a >= m - (model.starts[v + 1] - model.starts[v]):
            pivot = low[a, a]
            total += model.n * math.log(max(pivot[0], 1e-12))
            if lanes > 2:
                ratio, scale = 1.0, 1 / pivot[1]
                for d in range(2, lanes):
                    ratio *= pivot[d] * scale
                # Averaging the draws blurs a nearly exact relation, and p_D then knows no bound.
                blur = -model.noise * math.log(max(ratio, 1e-300)) / (lanes - 2)
                total += min(blur, model.n)
    return total


@_helper
def bound_gains(model: Gaussian, v: int, parents: np.ndarray, bounds: np.ndarray) -> None:
    """From each variable's partial correlation with v. A block has no such cheap bound."""
    starts, columns, rows, left = model.starts, model.columns, model.rows, model.left
    m, width = _columns(model, v, parents), starts[v + 1] - starts[v]
    for c in range(left.shape[1]):
        left[0, c] = left[1, c] = 1.0  # each column's variance given the parents, and given v too
    for a in range(m):
        row, given = rows[a], model.correlations[columns[a]]
        for c in range(row.size):
            row[c] = given[c]
        for b in range(a):
            weight = rows[b, columns[a]]
            for c in range(row.size):
                row[c] -= weight * rows[b, c]
        scale, parent = 1 / math.sqrt(max(row[columns[a]], 1e-12)), a < m - width
        for c in range(row.size):
            row[c] *= scale
            left[0, c] -= parent * row[c] * row[c]
            left[1, c] -= row[c] * row[c]
    for u in range(len(bounds)):
        before, after = left[0, starts[u]], max(left[1, starts[u]], 1e-12)
        least = model.costs[v, u] + model.least * width
        if starts[u + 1] - starts[u] > 1:
            bounds[u] = UNBOUNDED
        elif model.n * (before - after) > least * after:
            bounds[u] = model.n * math.log(before / after) - least
        else:
            bounds[u] = 0.0


@kernel(helper=True, forceinline=True, _nrt=False)
def suggests(model: Gaussian, v: int, u: int) -> bool:
    """After `bound_gains`: whether u's columns, one by one, explain more of v than chance would."""
    starts, share = model.starts, 0.0
    for c in range(starts[u], starts[u + 1]):
        share += model.left[0, c] / max(model.left[1, c], 1e-12) - 1
    return model.n * share > _SUGGESTIVE + (starts[u + 1] - starts[u]) * (starts[v + 1] - starts[v])
