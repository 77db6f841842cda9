"""Maximum likelihood by EM (Dempster, Laird and Rubin, 1977), with Anderson's acceleration.

The parameters are the moments M = E[(1, x)(1, x)'], and a step is

    M <- E[X'X | observed cells, M] / n,

after which a ridge prior worth e rows turns the covariance S into (n S + e I) / (n + e) (Schafer,
1997). Changes are measured as inv(L) dM inv(L)', where M = L L'. That is the metric of the
complete-data information: it has no units, and in it the step's Jacobian is symmetric.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from halfseen.plugin import Context
from halfseen_builtins.engines.normal.patterns import Patterns

_LEAST_VARIANCE = 1e-6  # the share of a column's variance that the others must leave unexplained
_MEMORY = 8  # past steps from which the next is extrapolated
_LANCZOS_STEPS = 30
_NUDGE = 1e-5


class SingularError(ArithmeticError):
    """The covariance has collapsed, or is on its way there."""


def inverse_root(moments: np.ndarray, scale: float = 1.0) -> np.ndarray:
    """The inverse Cholesky factor of `moments`, whose columns have variances near `scale`."""
    lower, failed = lapack.dpotrf(moments, lower=True)
    if failed or not lower.diagonal().min() ** 2 > _LEAST_VARIANCE * scale:
        raise SingularError
    return lapack.dtrtri(lower, lower=True, overwrite_c=True)[0]


@dataclass(frozen=True)
class _Step:
    """One EM step from `moments`, at which the log-likelihood plus log prior is `objective`.

    `change` is the move to `next`, whitened by `root`.
    """

    moments: np.ndarray
    root: np.ndarray
    objective: float
    next: np.ndarray
    change: np.ndarray


def _step(patterns: Patterns, moments: np.ndarray, ridge: float) -> _Step:
    n, root = patterns.n, inverse_root(moments)
    precision = root.T @ root
    products, misfit = patterns.expect(precision)
    deviance = misfit - n - 2 * (n + ridge) * np.log(root.diagonal()).sum()
    if ridge:
        deviance += ridge * precision.diagonal()[1:].sum()
        prior = np.outer(products[0], products[0] / n**2)
        prior.flat[len(prior) + 1 :: len(prior) + 1] += 1
        products += ridge * prior
    products /= n + ridge
    change = root @ (products - moments) @ root.T
    return _Step(moments, root, -float(deviance) / 2, products, change)


@dataclass(frozen=True)
class Fit:
    """The fitted `moments` of the standardised rows. `objectives` is the log-likelihood, less a
    constant and plus any log prior, after each iteration."""

    moments: np.ndarray
    ridge: float
    objectives: list[float]
    converged: bool
    worst_fraction: float

    @property
    def precision(self) -> np.ndarray:
        root = inverse_root(self.moments)
        return root.T @ root


def fit(
    patterns: Patterns, ridge: float, iterations: int, tolerance: float, context: Context
) -> Fit:
    """Run EM from independent columns, until no parameter moves by more than `tolerance`."""
    with context.progress("EM steps") as advance:

        def step(moments: np.ndarray) -> _Step:
            advance()
            return _step(patterns, moments, ridge)

        recent = [step(np.eye(patterns.width))]
        objectives = [recent[-1].objective]
        while True:
            last = recent[-1]
            converged = bool(np.abs(last.change).max() < tolerance)
            if converged or len(objectives) >= iterations:
                return Fit(last.next, ridge, objectives, converged, _worst_fraction(step, last))
            recent = [*recent[1 - _MEMORY :], _leap(step, recent) or step(last.next)]
            objectives.append(recent[-1].objective)


def _leap(step: Callable[[np.ndarray], _Step], recent: list[_Step]) -> _Step | None:
    """The mixture of recent steps that leaves the least change, unless it lowers the objective."""
    if len(recent) < 2:
        return None
    targets = np.array([past.next.ravel() for past in recent])
    changes = np.array([past.change.ravel() for past in recent])
    differences, last = changes[:-1] - changes[-1], recent[-1]
    gram = differences @ differences.T
    gram.flat[:: len(gram) + 1] *= 1 + 1e-10
    _, weights, failed = lapack.dposv(gram, differences @ changes[-1])
    if failed:
        return None
    try:
        leap = step(last.next - (weights @ (targets[:-1] - targets[-1])).reshape(last.next.shape))
    except SingularError:
        return None
    return leap if leap.objective >= last.objective - 1e-12 * abs(last.objective) else None


def _worst_fraction(step: Callable[[np.ndarray], _Step], last: _Step) -> float:
    """The top eigenvalue of the step's Jacobian (Fraley, 1999), by Lanczos on finite differences.

    The change that EM has left is rich in the slowest direction, which makes it a good start.
    """
    lower = lapack.dtrtri(last.root, lower=True)[0]
    generic = np.cos(np.outer(*2 * [np.arange(1.0, len(lower) + 1)]))
    direction = last.change + generic * (0.1 * np.linalg.norm(last.change) / len(lower) + 1e-13)
    direction[0, 0] = 0  # the constant's moment is 1, and no parameter
    basis = np.empty((_LANCZOS_STEPS, direction.size))
    projected, top = np.zeros((_LANCZOS_STEPS, _LANCZOS_STEPS)), 0.0
    for k in range(_LANCZOS_STEPS):
        direction = (direction + direction.T) / np.linalg.norm(direction + direction.T)
        basis[k] = direction.ravel()
        moved = step(last.moments + _NUDGE * lower @ direction @ lower.T)
        image = (last.root @ (moved.next - last.next) @ last.root.T).ravel() / _NUDGE
        projected[k, : k + 1] = basis[: k + 1] @ image
        direction = (image - projected[k, : k + 1] @ basis[: k + 1]).reshape(lower.shape)
        values, vectors = np.linalg.eigh(projected[: k + 1, : k + 1])
        top, residual = values[-1], abs(vectors[-1, -1]) * np.linalg.norm(direction)
        if residual < (1e-2 if k > 2 else 1e-4):
            break
    return float(np.clip(top, 0, 1))
