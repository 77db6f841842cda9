import pytest
from support.patients import codes, patients

import halfseen as hs


@pytest.mark.parametrize("cause", ["visits", "mmHg"])
def test_the_outcome_is_taken_not_to_cause_the_cause_with_a_warning(cause):
    effect = hs.effect(patients(), cause, "risk")
    assert "reverse-cause" in codes(effect)
    assert f"does not cause {cause}" in " ".join(str(effect).split())


@pytest.mark.parametrize(
    "known",
    [
        {"tiers": [["mmHg"], ["drug"]]},
        {"tiers": [["mmHg"]]},
        {"exogenous": ["mmHg"]},
        {"outcomes": ["drug"]},
        {"required": [("mmHg", "drug")]},
    ],
)
def test_a_question_against_the_knowledge_is_refused(known):
    with pytest.raises(hs.HalfseenError, match="'drug' cannot affect 'mmHg'"):
        hs.effect(patients(n=100), "drug", "mmHg", **known)
