import numpy as np
from support.order import exact, model

import halfseen as hs
from halfseen_builtins.engines.plausible.searches import tally, typical

GRAPHS = np.array([[0, 0, 1], [0, 1, 0], [1, 0, 1], [2, 0, 1], [2, 2, 1]])  # the fourth is empty


def test_an_undirected_edge_allows_both_directions_and_directs_none():
    allowing, directing = tally(GRAPHS, 3)
    assert allowing.tolist() == [[0, 3, 0], [1, 0, 0], [0, 1, 0]]
    assert directing.tolist() == [[0, 2, 0], [0, 0, 0], [0, 1, 0]]


def test_the_typical_graph_has_what_most_have():
    assert np.argwhere(typical(GRAPHS, 3, 4)).tolist() == [[0, 1]]


def test_every_plausible_graph_obeys_the_knowledge():
    known = {"required": [("x2", "x1")], "outcomes": ["x3"], "nonadjacent": [("x4", "x5")]}
    graph = hs.discover(exact(model(1, 6, 0.6)[1], 200), **known, search={"samples": 21})
    pdags = np.array(list(graph.uncertainty.pdags()))
    assert len(pdags) == 21
    assert len(np.unique(pdags, axis=0)) > 1
    assert (pdags[:, 1, 0] > pdags[:, 0, 1]).all()
    assert not np.c_[pdags[:, 2], pdags[:, 3, 4], pdags[:, 4, 3]].any()
