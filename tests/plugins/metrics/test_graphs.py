import numpy as np
from support.study_metrics import score

import halfseen as hs


def test_a_variable_that_was_left_out_has_no_edges():
    found = hs.Graph.from_pdag("cba", np.array([[0, 0, 0], [1, 0, 1], [1, 1, 0]]))
    assert [score(name, found) for name in ("tpr", "fpr", "shd")] == [2 / 3, 1 / 3, 2]
