import numpy as np
import pytest

import halfseen as hs
from halfseen._data.knowledge import Knowledge


def test_knowledge_becomes_matrices():
    given = Knowledge(tiers=[["a"], ["b"]], required=[("b", "c")], nonadjacent=[("a", "c")])
    known = given.constraints(list("abc"))
    assert np.argwhere(known.banned).tolist() == [[1, 0], [2, 1]]
    assert np.argwhere(known.required).tolist() == [[1, 2]]
    assert np.argwhere(known.absent).tolist() == [[0, 2], [2, 0]]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"exogenous": ["a"], "outcomes": ["a"]}, "both exogenous and an outcome"),
        ({"exogenous": ["a", "b"], "required": [("b", "a")]}, "'a' is exogenous"),
        ({"outcomes": ["a"], "required": [("a", "b")]}, "both required and ruled out"),
        ({"exogenous": ["b"], "tiers": [["a"], ["c"], ["b"]]}, "'a' before 'b', but 'b' is exog"),
        ({"outcomes": ["a"], "tiers": [["a"], ["b"]]}, "'a' is an outcome"),
        ({"outcomes": ["d"]}, "variable in the knowledge: 'd'"),
        ({"tiers": [["a"], ["a"]]}, "two tiers"),
        ({"tiers": [["a"], ["b"]], "required": [("b", "a")]}, "cycle"),
        ({"required": [("a", "b")], "nonadjacent": [("b", "a")]}, "both required and ruled out"),
    ],
)
def test_knowledge_that_contradicts_itself_is_refused(given, message):
    with pytest.raises(hs.HalfseenError, match=message):
        Knowledge(**given).constraints(list("abc"))


def test_exogenous_variables_come_first_and_outcomes_last():
    known = Knowledge(exogenous="a", outcomes=["c", "d"]).constraints(list("abcd"))
    assert np.argwhere(known.banned).tolist() == [[1, 0], [2, 0], [2, 1], [3, 0], [3, 1]]
