"""Agglomerative clustering: merge the two nearest clusters until one is left, then cut the tree.

Lance and Williams (1967) give each rule's distance from a merged cluster to the others.
"""

from functools import partial
from typing import Literal, cast

import numpy as np
from pydantic import Field

from halfseen.plugin import ClusterInput, Context, HalfseenError, Partition
from halfseen_builtins.engines.clusters import agglomeration
from halfseen_builtins.engines.clusters.number_of_clusters import KChoosing, choose


class Hierarchical(KChoosing):
    """A dendrogram of the dissimilarities, cut into k clusters."""

    name = "hierarchical"
    uses_dissimilarity = True
    citation = (
        "Lance, G. N. and Williams, W. T. (1967). A general theory of classificatory sorting "
        "strategies: 1. Hierarchical systems. The Computer Journal, 9, 373-380."
    )

    linkage: Literal["ward", "average", "complete", "single"] = Field(
        "ward", description="Distance between clusters; Ward's takes dissimilarities as squared"
    )

    def cluster(self, given: ClusterInput, context: Context) -> Partition:
        dissimilarities = cast(np.ndarray, given.dissimilarities)
        if not np.isfinite(dissimilarities).all():
            raise HalfseenError("A tree needs every dissimilarity. Use one that leaves no gaps.")
        tree = agglomeration.grow(dissimilarities, self.linkage)
        if given.k is not None:
            labels = agglomeration.cut(tree, given.k) + 1
            return Partition(given.estimate.names, labels, linkage=tree)
        test = self.cluster_test(given.estimate)
        return choose(test, partial(agglomeration.cut, tree), len(tree), context, linkage=tree)
