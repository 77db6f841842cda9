import numpy as np
import pytest

from halfseen._reading.screening.regression import relate


def test_an_exact_relation_is_cut_to_the_rows_that_matter():
    others = np.random.default_rng(0).standard_normal((3, 200))
    found = relate(np.vstack([2 * others[0] - others[2] + 5, others]))
    assert found.members.tolist() == [1, 3]
    assert found.weights == pytest.approx([2, -1])
    assert relate(np.vstack([2 * others[0] - others[2], others[[0, 2]]])).exact
    assert relate(others) is None
