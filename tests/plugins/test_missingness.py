import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import halfseen as hs

NUMBERS = pd.DataFrame(np.random.default_rng(0).standard_normal((4000, 4)), columns=list("abcd"))
MIXED = pd.DataFrame(
    {
        "count": range(60),
        "id": 2**60 + np.arange(60),
        "flag": [True, False] * 30,
        "text": ["x", "y", None] * 20,
        "level": pd.Categorical(["low", "high"] * 30, ["low", "high"], ordered=True),
        "day": pd.date_range("2020-01-01", periods=60),
        "nullable": pd.array([1, None, 3] * 20, dtype="Int64"),
    }
).set_axis([7] * 60)


@given(st.sampled_from(["mcar", "mar", "paired"]), st.floats(0, 0.5), st.integers(0, 99))
def test_any_table_only_loses_cells(name, rate, seed):
    before = MIXED.copy()
    holed = hs.ampute(MIXED, name, seed, rate=rate)
    assert MIXED.equals(before)
    assert holed.equals(hs.ampute(MIXED, name, seed, rate=rate))
    assert holed["level"].dtype == MIXED["level"].dtype
    kept = holed.notna().to_numpy()
    assert (holed.to_numpy(object)[kept] == MIXED.to_numpy(object)[kept]).all()


@pytest.mark.parametrize("name", ["mcar", "mar"])
@pytest.mark.parametrize(("of", "share"), [("columns", 0.2), ("table", 0.4)])
def test_the_rate_is_a_share_of_the_columns_or_of_the_table(name, of, share):
    holed = hs.ampute(NUMBERS, name, rate=0.2, columns=["a", "c"], of=of)
    assert holed.isna().mean().tolist() == pytest.approx([share, 0, share, 0], abs=0.02)


def test_mcar_depends_on_nothing():
    gaps = hs.ampute(NUMBERS, "mcar", rate=0.3).isna()
    assert np.abs(np.corrcoef(gaps.T, NUMBERS.T) - np.eye(8)).max() < 0.06


@pytest.mark.parametrize(
    ("where", "pull"),
    [("low", np.negative), ("high", np.positive), ("tails", abs), ("middle", lambda z: -abs(z))],
)
def test_mar_depends_on_the_driver_alone(where, pull):
    gaps = hs.ampute(NUMBERS, "mar", columns=["a"], drivers=["b"], where=where, strength=2).isna()
    assert gaps["a"].corr(pull(NUMBERS["b"])) > 0.25
    assert NUMBERS[["a", "c", "d"]].corrwith(gaps["a"]).abs().max() < 0.06


def test_low_means_the_lowest_level_of_text():
    frame = NUMBERS.assign(b=["medium", "high", "low", "high"] * 1000)
    gaps = hs.ampute(frame, "mar", columns=["a"], drivers=["b"])["a"].isna()
    assert gaps.groupby(frame["b"]).mean().sort_values().index.tolist() == ["high", "medium", "low"]


def test_mar_leaves_its_drivers_whole_by_default():
    assert sorted(hs.ampute(NUMBERS, "mar").isna().mean()) == [0, 0, 0.2, 0.2]


def test_paired_cuts_at_the_left_neighbour():
    gaps = hs.ampute(NUMBERS, "paired", rate=0.4).isna()
    assert gaps.any().tolist() == [False, True, False, True]
    assert hs.ampute(NUMBERS, "paired", order=["d", "a"]).isna().any().tolist() == [1, 0, 0, 0]
    below = NUMBERS["a"] <= NUMBERS["a"][gaps["b"]].max()
    assert gaps["b"][below].mean() == pytest.approx(0.99, abs=0.01)


def test_arrays_and_files_are_tables_too(tmp_path):
    NUMBERS.to_csv(tmp_path / "t.csv", index=False)
    from_array = hs.ampute(NUMBERS.to_numpy())
    assert (np.isnan(from_array) == hs.ampute(tmp_path / "t.csv").isna().to_numpy()).all()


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
