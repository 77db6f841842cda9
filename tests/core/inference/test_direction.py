import numpy as np
import pytest

import halfseen as hs


def test_a_marked_conflict_is_explained_and_coded():
    hidden = np.eye(4) + 0.4 * (np.eye(4, k=1) + np.eye(4, k=-1))
    estimate = hs.Estimate.from_matrix(hidden, 5000, list("abcd"))
    marked = hs.discover(estimate, search={"name": "pc", "conflicts": "mark"})
    assert marked.edges["type"].tolist() == ["directed", "bidirected", "directed"]
    assert "tests conflict" in marked.explain("b", "c")
    assert marked.to_pcalg().loc["b"].tolist() == [1, 0, 2, 0]
    with pytest.raises(hs.HalfseenError, match="to_dag"):
        marked.to_dag()
