import numpy as np
import pytest

import halfseen as hs
from halfseen._inference.answers import distinct_answers

NUMBERS = {None: (0, 0, 0), (): (0.5, 0.4, 0.6), (1,): (0.53, 0.43, 0.63), (2,): (0.03, -0.1, 0.1)}


@pytest.mark.parametrize(
    ("own", "shares", "expected"),
    [
        ([()], {(): 0.3, (1,): 0.7}, {(): 1.0}),
        ([()], {(): 0.95, None: 0.05}, {(): 0.95}),
        ([()], {(): 0.6, (1,): 0.2, None: 0.2}, {(): 0.8, None: 0.2}),
        ([None], {None: 0.7, (2,): 0.3}, {None: 0.7, (2,): 0.3}),
        ([(2,)], {None: 0.7, (2,): 0.3}, {(2,): 1.0}),
        ([None], {(): 0.2, (1,): 0.8}, {None: 0.0, (1,): 1.0}),
        ([(), (1,)], {}, {(): 0.0, (1,): 0.0}),
    ],
)
def test_graphs_that_agree_make_one_answer(own, shares, expected):
    found = distinct_answers(own, shares, NUMBERS.get)
    assert {a.adjustment: a.share for a in found} == pytest.approx(expected)


def trial(r, n, **known):
    """A drug, and an outcome that has two other causes."""
    matrix = np.eye(4)
    matrix[3, :3] = matrix[:3, 3] = r, 0.5, 0.5
    estimate = hs.Estimate.from_matrix(matrix, n, ["drug", "a", "b", "outcome"])
    return hs.discover(estimate, **known)


def test_an_effect_too_weak_for_an_edge_is_not_reported_as_none():
    graph = trial(0.05, 2000, search={"penalty": 4})
    effect = graph.effect("drug", "outcome")
    assert not effect.identified
    assert effect.table["effect"].round(2).tolist() == [0, 0.05]
    assert "too weak for the search" in str(effect)
    assert graph.best.effect("drug", "outcome").table["effect"].tolist() == [0]


def test_no_path_comes_with_what_a_missed_edge_could_give():
    effect = trial(0, 2000).effect("drug", "outcome")
    assert effect.identified
    assert effect.table.iloc[0, :3].tolist() == pytest.approx([0, -0.044, 0.044], abs=0.002)
    assert "0 (-0.044 to 0.044 if a weak edge was missed)" in str(effect)
    assert not trial(0, 50).effect("drug", "outcome").identified


@pytest.mark.parametrize(
    ("pair", "known"), [(("outcome", "a"), {}), (("a", "drug"), {"exogenous": ["drug"]})]
)
def test_nothing_is_missed_against_a_sure_arrow_or_the_knowledge(pair, known):
    effect = trial(0, 2000, **known).effect(*pair)
    assert (effect.identified, effect.table.iloc[0, :3].tolist()) == (True, [0, 0, 0])
