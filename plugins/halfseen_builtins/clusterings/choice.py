"""Choosing k, and which variables belong nowhere. Every built-in clustering does it this way.

A candidate first loses the variables and clusters that chance could explain. Two criteria then
judge it. The excess, the sum over clusters of (first eigenvalue - 1), or less where chance gives
more than 1, sets the least k: it sees short scales, but merges clusters that are strongly
correlated. From there up, the k with the smallest mean squared partial correlation given the
components wins (Velicer, 1976): that parts such clusters, but alone would merge short scales.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pydantic import Field
from scipy.special import chdtri, gammaln

from halfseen.plugin import Clustering, Context, Estimate, Nodes, Note, Partition, listing

_GROWTH = 1.2  # of the number of groups, from one candidate to the next


class Choosing(Clustering):
    """A clustering that can choose k."""

    takes_nominal = True

    alpha: float = Field(
        0.05, gt=0, lt=1, description="Bound on the chance that noise passes for structure"
    )
    min_correlation: float = Field(
        0.2, ge=0, lt=1, description="Least correlation of a variable with the rest of its cluster"
    )


@dataclass(frozen=True, eq=False)
class Candidate:
    """`labels` count from 0, and -1 is no cluster. `groups` were asked for, and `k` survived."""

    groups: int
    k: int
    labels: np.ndarray
    criterion: float
    excess: float


class Judge:
    """Weighs partitions of an estimate's variables. If `move`, it may also improve them."""

    def __init__(self, estimate: Estimate, options: Choosing, move: bool) -> None:
        self.nodes = Nodes(estimate.correlations, estimate.starts)
        self._names, self._alpha, self._move = estimate.names, options.alpha, move
        p = len(self.nodes)
        self._sizes = estimate.sizes * (1 - np.eye(p))
        typical = self._sizes.sum(axis=1) / np.maximum((self._sizes > 0).sum(axis=1), 1)
        by_chance = _critical(self.nodes.widths, typical, options.alpha / p)
        self.least = np.maximum(by_chance, options.min_correlation**2)

    def related(self, associations: np.ndarray) -> np.ndarray:
        """Whether each variable correlates with some other by more than chance."""
        freedom = np.outer(self.nodes.widths, self.nodes.widths)
        critical = _critical(freedom, self._sizes, self._alpha / len(self.nodes))
        return ((associations**2 > critical) & (self._sizes > 0)).any(axis=1)

    def choose(
        self, propose: Callable[[int], np.ndarray], most: int, context: Context, **more: Any
    ) -> Partition:
        """The best of the partitions into 1 to `most` groups that `propose` gives, or of none."""
        tried = {0: self._weigh(0, np.full(len(self.nodes), -1))}
        with context.progress("Choosing the number of clusters") as advance:
            while groups := _next(tried, most):
                tried[groups] = self._weigh(groups, propose(groups))
                advance()
        best, rows = _best(tried), _by_k(tried)
        evidence = pd.DataFrame(
            {
                "k": [c.k for c in rows],
                "criterion": [c.criterion for c in rows],
                "excess": [c.excess for c in rows],
                "unassigned": [int((c.labels < 0).sum()) for c in rows],
                "chosen": [c is best for c in rows],
            }
        )
        return self.partition(best.labels, evidence=evidence, **more)

    def partition(self, labels: np.ndarray, **more: Any) -> Partition:
        alone = tuple(self._names[j] for j in np.flatnonzero(labels < 0))
        if len(alone) == len(labels):
            message = "No clusters: no variables are clearly enough correlated to form one."
            more["notes"] = (Note("no-structure", message, level="info"),)
        elif alone:
            message = f"In no cluster, being too weakly related to any: {listing(alone)}."
            more["notes"] = (Note("unclustered", message, alone, "info"),)
        return Partition(self._names, labels + 1, **more)

    def _weigh(self, groups: int, labels: np.ndarray) -> Candidate:
        while True:
            fit = self.nodes.fit(labels, self.least, self._move)
            member = (fit.labels == np.arange(len(fit.eigenvalues))[:, None]).astype(float)
            real, excess = self._test(member, fit.eigenvalues)
            if real.all():
                break
            labels = np.where(np.append(real, False)[fit.labels], fit.labels, -1)
        weights = member.repeat(self.nodes.widths, axis=1) * fit.weights
        among = fit.loadings @ weights.T / np.sqrt(fit.eigenvalues)
        residual = self.nodes.matrix - fit.loadings.T @ np.linalg.solve(among, fit.loadings)
        scale, q = 1 / np.maximum(residual.diagonal(), 1e-12), len(residual)
        np.fill_diagonal(residual, 0)
        criterion = scale @ np.square(residual, out=residual) @ scale / (q * (q - 1))
        return Candidate(groups, len(real), fit.labels, float(criterion), float(excess.sum()))

    def _test(self, member: np.ndarray, first: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Whether each cluster is more than chance, and its excess.

        The likelihood ratio of its first eigenvalue must pay for the choice of m among p
        variables, and for their weights.
        """
        p, m = len(self.nodes), np.maximum(member.sum(axis=1), 2)
        n = np.maximum(np.vecdot(member @ self._sizes, member) / (m * (m - 1)) - 2, 1e-9)
        rest = np.maximum(m - first, 1e-12) / (m - 1)
        ratio = -n * (np.log(first) + (m - 1) * np.log(rest))
        search = (
            gammaln(p + 1) - gammaln(m + 1) - gammaln(p - m + 1) + member @ self.nodes.widths - 1
        )
        by_chance = rest * (1 + 2 * np.sqrt(search / n))
        return ratio > 2 * (search - np.log(self._alpha)), first - np.maximum(by_chance, 1)


def _critical(freedom: np.ndarray, n: np.ndarray, level: float) -> np.ndarray:
    """The squared correlation that independent variables exceed with probability `level`."""
    quantiles = np.zeros(freedom.max() + 1)
    used = np.flatnonzero(np.bincount(freedom.ravel()))
    quantiles[used] = chdtri(used, level)
    return -np.expm1(-quantiles[freedom] / np.maximum(n - 2, 1e-9))


def _by_k(tried: dict[int, Candidate]) -> list[Candidate]:
    """For each k, the candidate with the largest excess; of near equals, the simplest."""
    ranked = sorted(tried.values(), key=lambda c: (c.k, round(c.excess, 3), -c.groups))
    return list({c.k: c for c in ranked}.values())


def _best(tried: dict[int, Candidate]) -> Candidate:
    rows = _by_k(tried)
    least = max(rows, key=lambda c: c.excess).k
    return min((c for c in rows if c.k >= least), key=lambda c: c.criterion)


def _next(tried: dict[int, Candidate], most: int) -> int:
    """How many groups to try next, or 0: climb until well past the best, then close in on it."""
    best, last = _best(tried), max(tried)
    if last < most and max(c.k for c in tried.values()) < 1.3 * best.k + 2:
        return min(most, max(last + 1, int(last * _GROWTH)))
    below = max((g for g in tried if g < best.groups), default=best.groups)
    above = min((g for g in tried if g > best.groups), default=best.groups)
    halves = ((below + best.groups) // 2, (best.groups + above) // 2)
    return next((g for g in halves if g not in tried), 0)
