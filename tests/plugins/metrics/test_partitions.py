import numpy as np
import pytest
from support.study_metrics import score

import halfseen as hs


def test_partitions_are_matched_by_name():
    assert score("identical", hs.Partition(tuple("cadb"), np.array([1, 2, 1, 2]))) is True
    assert score("identical", hs.Partition(tuple("abc"), np.array([1, 1, 2]))) is False


def test_limits_turn_an_index_into_a_share():
    found = hs.Partition(tuple("abcd"), np.array([1, 1, 1, 2]))
    assert score("modified-rand", found) == 0.625
    assert score({"name": "modified-rand", "at_most": 0.625}, found) is True
    assert score({"name": "modified-rand", "above": 0.625}, found) is False
    assert score({"name": "modified-rand", "above": 0.5, "below": 1}, found) is True
    assert score("ochiai", found) == pytest.approx(6**-0.5)
    assert score("adjusted-rand", found) == 0
