import numpy as np
import pytest
from support.careless import CHAIN, NAMES, ROWS, blamed, careless, wrong_outputs

import halfseen as hs
from halfseen.plugin import Clustering


def partition(*labels, **more):
    return hs.Partition(NAMES, np.array(labels), **more)


@wrong_outputs(
    {
        "nothing": (None, "NoneType, not Partition"),
        "labels alone": ([1, 1, 2, 2], "list, not Partition"),
        "other names": (hs.Partition(tuple("dcba"), np.ones(4, int)), "variables"),
        "too few labels": (partition(1, 2), "a whole number"),
        "NaN": (partition(1, 1, 2, np.nan), "a whole number"),
        "text": (partition(*"aabb"), "a whole number"),
        "minus one for none": (partition(1, 1, 2, -1), "a whole number"),
        "too many clusters": (partition(1, 2, 3, 3), "3 clusters where 2"),
        "a short tree": (partition(1, 1, 2, 2, linkage=np.ones((2, 4))), "`linkage`"),
        "evidence without k": (partition(1, 1, 2, 2, evidence=ROWS), "`evidence`"),
        "lists of members": (hs.Partition(NAMES, [[0, 1, 2], [3]]), "a whole number"),
        "a tree in lists": (partition(1, 1, 2, 2, linkage=[[0, 1, 1, 2]] * 3), "`linkage`"),
        "a tree of other nodes": (partition(1, 1, 2, 2, linkage=np.full((3, 4), 9.0)), "`linkage`"),
        "evidence in a dict": (
            partition(1, 1, 2, 2, evidence={"k": [2], "criterion": [1]}),
            "`evidence`",
        ),
    }
)
def test_a_wrong_partition_names_the_clustering(output, fault):
    with blamed("clustering", fault):
        hs.cluster(CHAIN, k=2, clustering=careless(Clustering, "cluster", lambda *_: output))


@pytest.mark.parametrize("shares", [np.ones(3), np.full(4, 100.0)])
def test_wrong_stabilities_name_the_clustering(shares):
    method = careless(
        Clustering, "cluster", lambda *_: partition(1, 1, 2, 2), stability=lambda *_: shares
    )
    with blamed("clustering", "stability"):
        hs.cluster(CHAIN, clustering=method)
