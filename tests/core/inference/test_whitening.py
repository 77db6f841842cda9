import numpy as np
import pytest
from support.partitions import with_nominal

import halfseen as hs


@pytest.mark.parametrize("clustering", ["components", "forgy", "hierarchical"])
def test_a_nominal_variable_is_one_node_whatever_its_first_level(clustering):
    first, second = (
        hs.cluster(with_nominal(order), clustering=clustering) for order in ([0, 2, 1], [2, 0, 1])
    )
    assert first.assignment.tolist() == second.assignment.tolist() == [1, 1, 1, 1, 2, 2, 2, 0]
    assert np.allclose(first.variables.loading, second.variables.loading, equal_nan=True)
    assert np.allclose(first.scores, second.scores)
    score = first.scores.cluster_1
    between = score.groupby(first.estimate.table.values[:, 0]).transform("mean")
    assert first.variables.loading[0] == pytest.approx(between.std() / score.std(), abs=0.01)
