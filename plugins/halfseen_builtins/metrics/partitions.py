"""Found clusters against the true ones; `halfseen.metrics` has the definitions.

A variable that is in no cluster, or was left out, counts as a cluster of its own.
"""

from collections.abc import Callable
from typing import ClassVar

import numpy as np
from pydantic import Field

from halfseen import metrics
from halfseen.plugin import Metric, Partition, Simulation


def _both(found: Partition, truth: Simulation) -> tuple[Partition, Partition]:
    labels = found.labels.reindex(truth.names, fill_value=0).to_numpy()
    return Partition(truth.names, labels), Partition(truth.names, np.asarray(truth.clusters))


class _OfPartition(Metric[Partition]):
    scores = "partition"
    needs = "clusters"


class Identical(_OfPartition):
    """Whether the clusters are exactly the true ones."""

    name = "identical"

    def score(self, found: Partition, truth: Simulation) -> bool:
        return metrics.modified_rand(*_both(found, truth)) == 1


class _Index(_OfPartition):
    """An index or, with any limit, whether it lies within the limits."""

    index: ClassVar[Callable[[Partition, Partition], float]]

    above: float | None = Field(None, ge=-1, le=1, description="Score whether index > above")
    below: float | None = Field(None, ge=-1, le=1, description="Score whether index < below")
    at_most: float | None = Field(None, ge=-1, le=1, description="Score whether index <= at_most")

    def score(self, found: Partition, truth: Simulation) -> float:
        value = type(self).index(*_both(found, truth))
        limits = ((np.greater, self.above), (np.less, self.below), (np.less_equal, self.at_most))
        within = [holds(value, limit) for holds, limit in limits if limit is not None]
        return all(within) if within else value


class AdjustedRand(_Index):
    """The adjusted Rand index."""

    name = "adjusted-rand"
    index = metrics.adjusted_rand


class ModifiedRand(_Index):
    """Youness and Saporta's modified Rand index."""

    name = "modified-rand"
    index = metrics.modified_rand


class Ochiai(_Index):
    """The Ochiai, or Fowlkes-Mallows, index."""

    name = "ochiai"
    index = metrics.ochiai
