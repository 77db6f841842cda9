import numpy as np
from support.careless import CHAIN, blamed, careless, wrong_outputs

import halfseen as hs
from halfseen.plugin import MDS, Embedding

POINTS = np.arange(8.0).reshape(4, 2)


@wrong_outputs(
    {
        "nothing": (None, "NoneType, not Embedding"),
        "points alone": (POINTS, "ndarray, not Embedding"),
        "points in lists": (Embedding(POINTS.tolist(), 0.1), "list, not ndarray"),
        "transposed": (Embedding(POINTS.T, 0.1), "coordinates"),
        "NaN": (Embedding(POINTS * np.nan, 0.1), "coordinates"),
        "no stress": (Embedding(POINTS, None), "stress"),
        "raw stress": (Embedding(POINTS, 12.5), "stress"),
        "complex": (Embedding(POINTS + 1j, 0.1), "coordinates"),
        "no dimension": (Embedding(POINTS[:, :0], 0.1), "coordinates"),
    }
)
def test_a_wrong_embedding_names_the_method(output, fault):
    with blamed("mds", fault):
        hs.cluster(CHAIN, k=2, clustering="forgy", mds=careless(MDS, "embed", lambda *_: output))
