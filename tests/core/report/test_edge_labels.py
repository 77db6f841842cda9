import numpy as np
from support.careless import CHAIN

import halfseen as hs


def test_a_label_lies_between_the_ends_of_its_edge():
    picture = hs.Graph.from_edges([("a", "b")], CHAIN).plot()
    (edge,) = picture.edges()
    ends = np.array([picture.get_node(end).attr["pos"].split(",") for end in edge], dtype=float)
    label = np.array(edge.attr["lp"].split(","), dtype=float)
    assert np.linalg.norm(label - ends.mean(axis=0)) < np.linalg.norm(ends[0] - ends[1]) / 4
