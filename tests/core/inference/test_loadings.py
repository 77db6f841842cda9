import numpy as np
import pytest
from support.partitions import cluster, rows


def test_loadings_reversed_items_runners_up_and_representatives():
    frame = rows()
    found = cluster(frame).variables.set_index("variable")
    assert found.cluster.tolist() == [1, 1, 1, 1, 2, 2, 2, 0]
    assert found.index[found.reversed].tolist() == ["a3", "b1"]
    assert found.index[found.representative].tolist() == ["a2", "b1"]
    assert found.runner_up.iloc[:7].tolist() == [2, 2, 2, 2, 1, 1, 1]
    assert found.runner_up_loading["a4"] == pytest.approx(0.27, abs=0.06)
    values, vectors = np.linalg.eigh(frame.iloc[:, :4].corr())
    assert np.allclose(found.loading.iloc[:4].abs(), np.abs(vectors[:, -1]) * values[-1] ** 0.5)
    assert np.isnan(found.loading["noise"])
    assert found.stability.isna().all()
