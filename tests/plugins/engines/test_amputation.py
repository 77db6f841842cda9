import pytest
from support.missingness import NUMBERS

import halfseen as hs


@pytest.mark.parametrize("name", ["mcar", "mar"])
@pytest.mark.parametrize(("of", "share"), [("columns", 0.2), ("table", 0.4)])
def test_the_rate_is_a_share_of_the_columns_or_of_the_table(name, of, share):
    holed = hs.ampute(NUMBERS, name, rate=0.2, columns=["a", "c"], of=of)
    assert holed.isna().mean().tolist() == pytest.approx([share, 0, share, 0], abs=0.02)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": ["aa"]}, "Did you mean 'a'"),
        ({"columns": 9}, "Lower `columns`"),
        ({"columns": 4}, "to drive them"),
        ({"columns": ["a"], "drivers": ["a"]}, "not MAR"),
        ({"columns": 1, "of": "table", "rate": 0.3}, "Lower `rate`"),
        ({"rate": 20}, "'rate'"),
    ],
)
def test_impossible_gaps_are_refused(options, message):
    with pytest.raises(hs.HalfseenError, match=message):
        hs.ampute(NUMBERS, "mar", **options)
