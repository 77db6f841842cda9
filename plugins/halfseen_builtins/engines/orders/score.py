"""The score of a variable v with the parents Pa; a DAG's is their sum, and lower is better:

    n log det Cov(v | Pa)  +  c sum_u (3/4 n / GESS)  +  c p_D(v | Pa) / 4  +  sum_u n k_u k_v

Here c = penalty log n; by default 2 log n, or more if chance would beat that among so many pairs.
Gaps and ties make correlations noisier than n rows would, so each parent u costs more: on average,
by the global effective sample size, and for this very family, by its effective number of
parameters p_D among the posterior draws (Spiegelhalter and others, 2002). Without such draws,
sum_u n / n_uv stands in for p_D. On complete normal data the score is BIC.

k is a variable's curvature: the share of its residual variance that non-linear relations explain.
Those alone can leave two variables a partial correlation of up to sqrt(k_u k_v), which the last
term makes an edge exceed. Every term is the same for all DAGs of an equivalence class.
"""

import numpy as np
from scipy.special import chdtrc, chdtri

from halfseen.linalg import to_correlation
from halfseen.plugin import Constraints, Estimate
from halfseen_builtins.engines.orders.moves import Model, Work

_LOCAL = 0.25  # the weight of a family's own noise against the table's average
_LEAST_PD = 0.7  # a parent adds about 1 or more to p_D; this allows for Monte Carlo error
_DRAWS = 62  # with the estimate and their mean, whole vectors; more gave no better graphs
_MOST_PARENTS = 100  # matrix columns
_MOST_ROWS = 1e8  # beyond this, an edge's cost would drown in the rounding of the fit
_NEVER = 1e25


class Score:
    """The arrays that the kernels in `moves` take as `model`.

    `stack[:, :, d]` is the estimate for d = 0, then the mean of the draws, then the draws.
    `costs[v, u]` is the part of a parent's penalty that is fixed. `hashes` has a random number
    for each variable as a parent, then as a child. `settings` is n, the weight of p_D / n, and
    the least that p_D adds for a column. All are divided by `scale`, which keeps rounding far
    below what the kernels take for a tie; else they would chase it for ever.
    """

    def __init__(self, estimate: Estimate, known: Constraints, penalty: float | None) -> None:
        p, widths = len(estimate.names), estimate.blocks.widths
        testable = ~(estimate.untestable | np.eye(p, dtype=bool))
        n = float(estimate.information)
        gess = max(float(estimate.sizes[testable].mean()), 4.0) if testable.any() else n
        unit = penalty * np.log(n) if penalty else max(2 * np.log(n), _above_chance(p))
        stack = _stack(estimate)
        sampled = stack.shape[2] > 1
        local = 1.0 if sampled else n / np.maximum(estimate.sizes, 1)
        parameters = np.outer(widths, widths)
        costs = _threshold(unit, parameters) * ((1 - _LOCAL) * n / gess + _LOCAL * local)
        costs = np.maximum(costs - sampled * _LOCAL * unit * parameters, 0)
        shares = np.array([estimate.curvature.get(name, 0.0) for name in estimate.names])
        n = min(n, _MOST_ROWS)
        self.scale = max(1.0, n / 1e4)
        costs = (costs + n * np.outer(shares, shares)) / self.scale
        barred = (known.banned.T | known.absent | np.eye(p, dtype=bool)) & ~known.required.T
        hashes = np.random.default_rng(0).integers(2**64, size=2 * p, dtype=np.uint64)
        settings = (
            np.array([n, n * _LOCAL * unit, sampled * _LEAST_PD * _LOCAL * unit]) / self.scale
        )
        self.correlations, self.hashes = np.ascontiguousarray(stack[:, :, 0]), hashes
        costs = np.where(barred, _NEVER, costs)
        self.model = Model(self.correlations, stack, estimate.starts, costs, hashes, *settings)
        fixed = (widths + known.required.T @ widths).max()
        self._columns = int(min(len(stack), fixed + min(_MOST_PARENTS, max(gess // 5, 1))))
        self.budget = max(10**6 // (p + stack.shape[2]), 64)  # moves and families in about 50 ms

    def workspace(self) -> Work:
        """Scratch arrays for one thread; their size bounds that of a family."""
        (q, _, lanes), m = self.model.stack.shape, self._columns
        return Work(
            np.empty(m, np.int64), np.empty((m, m, lanes)), np.empty((m, q)), np.empty((2, q))
        )


def _above_chance(p: int) -> float:
    """The cost at which independent variables give a quarter of a false edge in all."""
    return float(chdtri(1, 0.5 / (p * (p - 1))))


def _threshold(unit: float, parameters: np.ndarray) -> np.ndarray:
    """What chance exceeds with that many parameters as rarely as it exceeds `unit` with one."""
    counts = np.arange(1, parameters.max() + 1)
    return np.minimum(chdtri(counts, chdtrc(1, unit)), unit * counts)[parameters - 1]


def _stack(estimate: Estimate) -> np.ndarray:
    draws = estimate.draws if estimate.draws_kind == "posterior" else None
    layers = [_without_ridge(estimate)]
    if draws is not None and len(draws) >= _DRAWS:
        draws = draws[np.arange(_DRAWS) * len(draws) // _DRAWS]
        layers += [draws.mean(axis=0), *draws]
    return np.stack(layers, axis=-1)


def _without_ridge(estimate: Estimate) -> np.ndarray:
    """Take back the share of each residual variance that the prior added.

    Like an error of measurement, it keeps a mediator from separating its neighbours.
    """
    share = estimate.shrinkage
    if not share:
        return estimate.correlations
    precision = np.linalg.inv(estimate.correlations)
    share = min(share, 0.5 / np.linalg.eigvalsh(to_correlation(precision))[-1])
    return to_correlation(estimate.correlations - np.diag(share / precision.diagonal()))
