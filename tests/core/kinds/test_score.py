import numpy as np
import pytest
from support.edges import model
from support.levels import cut, interaction
from support.scores import Plain, changed

import halfseen as hs


@pytest.mark.parametrize("answer", [None, "3", np.nan, -np.inf, np.ones(2), 1j])
def test_an_answer_that_is_no_number_is_blamed_on_the_score(answer):
    score = changed(lambda value, v, parents: answer if parents else value)
    with pytest.raises(hs.HalfseenError, match=r"score 'changed' returned .* not a number"):
        hs.discover(model(), score=score())


def test_bind_must_return_a_function():
    with pytest.raises(hs.HalfseenError, match="score 'changed' returned 3, not a function"):
        hs.discover(model(), score=changed(None, bind=lambda *_: 3)())


def test_a_penalty_that_would_be_ignored_is_refused():
    score = changed(lambda value, *_: value, takes_penalty=False)()
    assert len(hs.discover(model(), score=score).edges) == 4
    with pytest.raises(hs.HalfseenError, match="penalty would be ignored by the score 'changed'"):
        hs.discover(model(), score=score, search={"penalty": 3})


@pytest.mark.parametrize("search", ["pc", "fci"])
def test_a_score_that_would_be_ignored_is_refused(search):
    with pytest.raises(hs.HalfseenError, match=r"score would be ignored.*'order'"):
        hs.discover(model(), score="bic", search=search)


def test_nominal_variables_are_refused_for_a_score_that_cannot_take_them():
    with pytest.raises(hs.HalfseenError, match="score 'plain' cannot take nominal"):
        hs.discover(interaction(n=200), nominal=["a"], score=Plain(), jobs=1)


def test_a_score_may_name_columns_whose_level_acts_but_only_those_of_the_table():
    known, unknown = (
        changed(lambda value, *_: value, recorded=lambda *_, name=name: [name])() for name in "gz"
    )
    assert hs.discover(cut(n=500), score=known, jobs=1).recorded == ("g",)
    with pytest.raises(hs.HalfseenError, match="score 'changed' returned names that are not"):
        hs.discover(cut(n=500), score=unknown, jobs=1)
