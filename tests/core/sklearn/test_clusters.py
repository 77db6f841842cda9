import numpy as np
import pytest

import halfseen as hs

pytest.importorskip("sklearn")

from halfseen.sklearn import VariableClusters


def test_scores_are_the_partitions_and_a_loner_stays(scales):
    frame, _ = scales
    fitted = VariableClusters().set_output(transform="pandas").fit(frame)
    scores, expected = fitted.transform(frame), hs.cluster(frame, jobs=1).scores
    assert scores.columns.tolist() == ["cluster_1", "cluster_2", "alone"]
    assert fitted.labels_.tolist() == [2, 2, 2, 2, 1, 1, 1, 1, 0]
    np.testing.assert_allclose(scores[expected.columns], expected.fillna(0), atol=1e-9)
    assert scores["alone"].corr(frame["alone"]) > 0.98
