import numpy as np

import halfseen as hs
from halfseen._inference.merging import merged
from halfseen.graphs import extension


def test_levels_that_disagree_on_an_order_still_give_a_class_of_dags():
    within = hs.Graph.from_pdag([*"ab"], [[0, 1], [0, 0]])
    between = hs.Graph.from_pdag([*"abw"], [[0, 0, 0], [0, 0, 1], [1, 0, 0]])
    constant = np.array([False, False, True])
    graph = merged(within, between, (*"abw",), constant)
    assert graph.edges["type"].tolist() == ["directed", "undirected", "directed"]
    assert extension(graph.pdag) is not None
