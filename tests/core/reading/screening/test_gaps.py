import numpy as np
import pytest
from support.screening import chain, holed, said

import halfseen as hs


def test_a_pair_never_seen_together_is_untestable():
    frame = chain()
    frame.loc[:249, "a"] = frame.loc[250:, "c"] = np.nan
    table = hs.read(frame)
    assert said(table, "never-together") == {"a", "c"}
    assert np.argwhere(table.untestable).tolist() == [[0, 2], [2, 0]]


@pytest.mark.parametrize(
    ("levels", "asked"), [([0, 1], [1]), ([1, 2, 3], [2]), ([*"pqrs"], ["p", "s"])]
)
def test_a_subgroup_question_gets_its_gate(levels, asked):
    frame = chain().assign(g=np.random.default_rng(3).choice(levels, 500))
    table = hs.read(holed(frame.assign(c=frame.c.where(frame.g.isin(asked))), 0.1))
    assert {column.name: column.gate for column in table.columns if column.gate} == {"c": "g"}
    assert said(table, "subgroup") == {"c"}


def test_gaps_that_only_depend_on_values_have_no_gate():
    frame = chain().assign(
        grade=lambda f: np.digitize(f.a, [-1, 0, 1]), rare=np.arange(500) < 4, a=np.nan
    )
    frame.loc[frame.grade == 0, "b"] = frame.loc[frame.d < 0, "e"] = frame.loc[:99, "c"] = np.nan
    assert not said(hs.read(frame), "subgroup")
