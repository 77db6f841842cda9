from support.careless import ROWS

import halfseen as hs


def test_the_graph_and_the_clusters_come_from_one_estimate():
    result = hs.analyze(ROWS, estimator="pearson", search="pc")
    assert result.graph.estimate is result.partition.estimate is result.estimate
