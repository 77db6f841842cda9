import numpy as np
import pandas as pd
from support.partitions import cluster, rows


def test_the_map_puts_members_of_a_cluster_together():
    points = cluster(rows()).map.to_numpy()
    apart = np.linalg.norm(points[1] - points, axis=1)
    assert apart[:4].max() < apart[4:].min()


def test_no_structure_still_has_every_table():
    found = cluster(pd.DataFrame(np.random.default_rng(0).standard_normal((50, 3))))
    assert found.variables.cluster.tolist() == found.variables.runner_up.tolist() == [0, 0, 0]
    assert (found.k, found.scores.shape, found.map.shape) == (0, (50, 0), (3, 2))
