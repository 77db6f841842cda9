"""Choosing k. Every built-in clustering does it this way, by two criteria.

The excess is the sum of the clusters' first eigenvalues, less a price for each further cluster:
1, or what fitting noise would add if that is more. Its peak is the least k: it sees short scales,
but merges clusters that are strongly correlated. From there up, the smallest mean squared partial
correlation given the components wins (Velicer, 1976): that parts such clusters, but alone would
merge short scales.
"""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pandas as pd
from pydantic import Field

from halfseen.plugin import Clustering, Context, Estimate, Note, Partition, Whitened, listing
from halfseen_builtins.engines.clusters.components import fit_components
from halfseen_builtins.engines.clusters.significance import Candidate, ClusterTest

_GROWTH = 1.25  # of the number of groups, from one candidate to the next


class KChoosing(Clustering):
    """A clustering that can choose k."""

    takes_nominal = True

    alpha: float = Field(
        0.05, gt=0, lt=1, description="Level of the tests that keep noise out of clusters"
    )
    min_correlation: float = Field(
        0.2, ge=0, lt=1, description="Least correlation of a variable with the rest of its cluster"
    )

    def cluster_test(self, estimate: Estimate, move: bool = False) -> ClusterTest:
        return ClusterTest(estimate, self.alpha, self.min_correlation, move)

    def stability(self, estimate: Estimate, assignment: np.ndarray) -> np.ndarray | None:
        """The share of draws in which a variable stays put when all may move to a better place."""
        labels, placed = assignment - 1, assignment > 0
        if estimate.draws is None or not placed.any():
            return None
        least = np.where(placed, 0.0, np.inf)
        drawn = (Whitened(d, estimate.blocks) for d in estimate.draws)
        stays = [fit_components(draw, labels, least).labels == labels for draw in drawn]
        return np.where(placed, np.mean(stays, axis=0), np.nan)


def choose(
    test: ClusterTest,
    propose: Callable[[int], np.ndarray],
    most: int,
    context: Context,
    **more: Any,
) -> Partition:
    """The best of the partitions into 1 to `most` groups that `propose` gives, or none of them."""
    tried = {0: test.weigh(np.full(len(test.names), -1))}
    with context.progress("Choosing the number of clusters") as advance:
        while groups := _next(tried, most):
            tried[groups] = test.weigh(propose(groups))
            advance()
        best, excess = _compare(tried.values())
        by_k = {c.k: c for c in excess}
        # The sum of eigenvalues would rather peel off weak items than halve a tight cluster.
        while test.move and (finer := test.split(best)).k > best.k:
            by_k[finer.k] = min(finer, by_k.get(finer.k, finer), key=lambda c: c.criterion)
            best = finer
            advance()
    best, excess = _compare(by_k.values())
    evidence = {
        "k": [c.k for c in excess],
        "criterion": [c.criterion for c in excess],
        "excess": list(excess.values()),
        "unassigned": [int((c.labels < 0).sum()) for c in excess],
        "chosen": [c is best for c in excess],
    }
    return partition(test.names, best.labels, evidence=pd.DataFrame(evidence), **more)


def partition(names: tuple[str, ...], labels: np.ndarray, **more: Any) -> Partition:
    """The Partition for labels from 0, with a note on those that are -1."""
    alone = tuple(names[j] for j in np.flatnonzero(labels < 0))
    if len(alone) == len(names):
        message = "No clusters: no variables are clearly enough correlated to form one."
        more["notes"] = (Note("no-structure", message, level="info"),)
    elif alone:
        message = f"In no cluster, being too weakly related to any: {listing(alone)}."
        more["notes"] = (Note("unclustered", message, alone, "info"),)
    return Partition(names, labels + 1, **more)


def _compare(candidates: Iterable[Candidate]) -> tuple[Candidate, dict[Candidate, float]]:
    """The winner, and the excess of each k's best candidate, from k = 0 up."""
    ranked = sorted(candidates, key=lambda c: (c.k, -round(c.explained, 3)))
    peak, *others = (c for i, c in enumerate(ranked) if not i or c.k > ranked[i - 1].k)
    excess = {peak: 0.0}

    def gain(c: Candidate, price: float) -> float:
        return c.explained - peak.explained - (c.k - peak.k) * price

    for c in others:
        excess[c] = excess[peak] + gain(c, np.maximum(c.chance, 1).sum() / c.k)
        peak = c if excess[c] > excess[peak] else peak
    finer = (c for c in others if c.k > peak.k and (not peak.k or gain(c, c.chance.min()) > 0))
    return min((peak, *finer), key=lambda c: c.criterion), excess


def _next(tried: dict[int, Candidate], most: int) -> int:
    """How many groups to try next, or 0: climb until well past the best, then close in on it.

    Each variable that is still in no cluster may use up a group. And the climb goes on while
    clusters add more than 1 each, since their price falls as they get smaller.
    """
    best, last = _compare(tried.values())[0], max(tried)
    near = last < _GROWTH * best.k + 2 + (best.labels < 0).sum()
    gaining = tried[last].explained - best.explained > tried[last].k - best.k > 0
    if last < most and (near or gaining):
        return min(most, max(last + 1, int(last * _GROWTH)))
    at = next(groups for groups, c in tried.items() if c is best)
    below = max((g for g in tried if g < at), default=at)
    above = min((g for g in tried if g > at), default=at)
    return next((g for g in ((below + at) // 2, (at + above) // 2) if g not in tried), 0)
