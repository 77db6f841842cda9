import pytest
from support.columns import beside, cycle, draw

import halfseen as hs


def test_declarations_overrule_guesses():
    frame = beside(cycle("b", "c", "a", "C")).assign(site=draw("integers", 1, 4), n=cycle(1, 2, 5))
    table = hs.read(frame, ordinal={"x": [*"cab"]}, nominal=["site"], continuous="n", drop=["a"])
    assert [(c.name, c.kind, c.levels, c.guessed) for c in table.columns] == [
        ("x", "ordinal", ("c", "a", "b"), False),
        ("b", "continuous", (), True),
        ("site", "nominal", (1, 2, 3), False),
        ("n", "continuous", (), False),
    ]
    assert table.values[:4, 0].tolist() == [2, 0, 1, 0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"drop": ["xx"]}, "Unknown column 'xx'. Did you mean 'x'"),
        ({"nomnal": ["x"]}, "Did you mean 'nominal'"),
        ({"ordinal": {"x": ["p", "q"]}}, "'x' holds 'r' in row 2, which is not in its order"),
        ({"ordinal": ["x"]}, "order of 'x' cannot be told"),
        ({"ordinal": ["a"], "nominal": ["a"]}, "both ordinal and nominal"),
        ({"continuous": ["x"]}, "'p' in row 0, which is not a number"),
        ({"nominal": ["a"]}, "240 levels"),
        ({"sheet": "one"}, "'sheet' cannot apply"),
        ({"encoding": "klingon"}, "no such encoding"),
    ],
)
def test_a_bad_declaration_is_named(options, message):
    with pytest.raises(hs.HalfseenError, match=message):
        hs.read(beside(cycle(*"pqr")), **options)
