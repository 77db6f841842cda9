"""A found graph against the true CPDAG; `halfseen.metrics` has the definitions."""

from typing import cast

from halfseen import metrics
from halfseen.plugin import Graph, Metric, Simulation


class _OfGraph(Metric[Graph]):
    scores = "graph"
    needs = "dag"


class SHD(_OfGraph):
    """The structural Hamming distance from the best graph to the true CPDAG."""

    name = "shd"

    def score(self, found: Graph, truth: Simulation) -> float:
        return metrics.shd(found.best, cast(Graph, truth.graph))


class TPR(_OfGraph):
    """The share of true adjacencies that were found."""

    name = "tpr"

    def score(self, found: Graph, truth: Simulation) -> float:
        return metrics.tpr(found, cast(Graph, truth.graph))


class FPR(_OfGraph):
    """The share of truly non-adjacent pairs that were joined."""

    name = "fpr"

    def score(self, found: Graph, truth: Simulation) -> float:
        return metrics.fpr(found, cast(Graph, truth.graph))
