import numpy as np
import pandas as pd
import pytest
from support.files import assert_same, people

import halfseen as hs


def test_a_workbook_may_hold_some_numbers_as_text(tmp_path):
    frame = people()[["town", "weight", "income"]]
    frame.assign(income=[f"{v:,}" if v > 999 else v for v in frame.income]).to_excel(
        tmp_path / "t.xlsx", columns=["weight", "town", "income"], index=False
    )
    table = hs.read(tmp_path / "t.xlsx", decimal=".")
    np.testing.assert_array_equal(table.values[:, 2], frame.income)


def test_a_workbook_gives_its_largest_sheet_or_the_named_one(tmp_path):
    path = tmp_path / "book.xlsx"
    with pd.ExcelWriter(path) as book:
        people(12).to_excel(book, sheet_name="pilot", index=False)
        frame = people().astype({"income": object})
        frame.loc[4, "income"] = "lots"
        frame.to_excel(book, sheet_name="main", index=False, startrow=2, startcol=1)
    with pytest.raises(hs.HalfseenError, match="'lots' in row 8"):
        hs.read(path)
    assert_same(hs.read(path, na="lots"), hs.read(frame, na="lots"))
    assert_same(hs.read(path, sheet="pilot"), hs.read(people(12)))
    assert hs.read(path, sheet=1).n == hs.read(path, sheet="1").n == 12
    with pytest.raises(hs.HalfseenError, match="Did you mean 'main'"):
        hs.read(path, sheet="mian")


@pytest.mark.parametrize("suffix", ["parquet", "dta"])
def test_typed_formats_keep_their_level_order(tmp_path, suffix):
    pytest.importorskip({"parquet": "pyarrow", "dta": "pyreadstat"}[suffix])
    frame = people().drop(columns="town")
    frame["risk"] = pd.Categorical(frame.risk, ["medium", "high", "low"], ordered=True)
    path = tmp_path / f"table.{suffix}"
    frame.to_parquet(path) if suffix == "parquet" else frame.to_stata(path, write_index=False)
    table = hs.read(path)
    assert table.columns[1].levels == ("medium", "high", "low")
    np.testing.assert_allclose(table.values, hs.read(frame).values)


def test_spss_keeps_missing_codes_and_measures(tmp_path):
    pyreadstat = pytest.importorskip("pyreadstat")
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({name: rng.permutation(np.resize([1.0, 2, 3, 9], 40)) for name in "ab"})
    frame["age"] = np.r_[-99, rng.integers(20, 80, 39)].astype(float)
    labels = {1: "pear", 2: "apple", 3: "fig", 9: "other"}
    pyreadstat.write_sav(
        frame,
        str(tmp_path / "t.sav"),
        variable_value_labels={"a": labels, "b": labels, "age": {-99: "refused"}},
        missing_ranges={"a": [9], "age": [-99]},
        variable_measure={"a": "ordinal", "b": "nominal", "age": "scale"},
    )
    table = hs.read(tmp_path / "t.sav")
    assert [c.kind for c in table.columns] == ["ordinal", "nominal", "continuous"]
    assert table.columns[0].levels == ("pear", "apple", "fig")
    assert np.isnan(table.values).sum(axis=0).tolist() == [10, 0, 1]
