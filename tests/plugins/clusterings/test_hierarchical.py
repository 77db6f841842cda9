import numpy as np
from support.careless import CHAIN

import halfseen as hs


def test_the_cuts_of_one_tree_are_nested():
    two, three = (hs.cluster(CHAIN, k=k, clustering="hierarchical") for k in (2, 3))
    assert np.array_equal(two.linkage, three.linkage)
    assert len(set(zip(two.assignment, three.assignment, strict=True))) == three.k == 3
