"""The contract of a clustering of variables."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from halfseen._base.context import Context
from halfseen._base.errors import require
from halfseen._data.estimate import Estimate
from halfseen._kinds.method import Method, blame, returned
from halfseen._results.partition import Embedding, Partition


@dataclass(frozen=True)
class ClusterInput:
    """What a clustering works from. `k` is None when the method is to choose it.

    `dissimilarities` (p x p) is None unless the method `uses_dissimilarity`, and `embedding` is
    None unless it `uses_mds`.
    """

    estimate: Estimate
    k: int | None = None
    dissimilarities: np.ndarray | None = None
    embedding: Embedding | None = None


class Clustering(Method):
    """Groups the variables."""

    kind = "clustering"
    uses_dissimilarity: ClassVar[bool] = False
    uses_mds: ClassVar[bool] = False

    @abstractmethod
    def cluster(self, given: ClusterInput, context: Context) -> Partition:
        """Return `Partition(names, assignment)`; the pipeline adds loadings and scores."""

    def stability(self, estimate: Estimate, assignment: np.ndarray) -> np.ndarray | None:
        """For each variable, the share of `estimate.draws` in which it keeps its cluster.

        None leaves that to the default clustering.
        """
        return None


def run_clustering(clustering: Clustering, given: ClusterInput, context: Context) -> Partition:
    with blame(clustering):
        found, names = returned(clustering.cluster(given, context), Partition), given.estimate.names
        found = replace(found, assignment=(labels := np.asarray(found.assignment)))
        require(tuple(found.names) == names, "variables that are not the estimate's, in its order")
        require(
            labels.shape == (len(names),) and labels.dtype.kind in "iu" and labels.min() >= 0,
            "something other than a whole number for each variable: its cluster, or 0 for none",
        )
        require(found.k <= (given.k or found.k), f"{found.k} clusters where {given.k} were asked")
        tree, tried = found.linkage, found.evidence
        require(tree is None or np.shape(tree) == (len(names) - 1, 4), "a `linkage` of no tree")
        labelled = tried is None or {"k", "criterion"} <= {*tried}
        require(labelled, "`evidence` without k and criterion")
    return found
