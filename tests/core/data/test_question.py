import pytest
from support.patients import patients

import halfseen as hs


@pytest.mark.parametrize(
    ("pair", "options", "message"),
    [
        (("durg", "mmHg"), {}, "Unknown cause: 'durg'. Did you mean 'drug'"),
        (("drug", "mmHg"), {"adjust": ["age"]}, "Unknown adjustment: 'age'"),
        (("drug", "drug"), {}, "'drug' is both"),
        (("one", "mmHg"), {}, "cause 'one' was left out of the table: only one value"),
        (("drug", "mmHg"), {"adjust": "drug"}, "'drug' is the cause"),
        (("drug", "twin"), {}, "Perfect separation.*'drug'"),
        (("drug", "mmHg"), {"reference": 2}, "reference level of 'drug'"),
        (("risk", "mmHg"), {"reference": 0}, "'risk' is continuous"),
        (("drug", "mmHg"), {"counts": True}, "'mmHg' is no count"),
        (("drug", "mmHg"), {"search": "fci"}, "PAG"),
    ],
)
def test_a_bad_request_names_its_cause(pair, options, message):
    table = patients(n=200).assign(one=1, twin=lambda rows: rows["drug"])
    with pytest.raises(hs.HalfseenError, match=message):
        hs.effect(table, *pair, **options)
