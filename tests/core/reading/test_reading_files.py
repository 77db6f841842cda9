"""Files as people save them give the table that the clean file gives."""

import contextlib
import csv
import hashlib
import io
import re
import unicodedata

import numpy as np
import pandas as pd
import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

import halfseen as hs
from halfseen._reading import limits

LEVELS = ["low", "medium", "high"]


def people(n=40, seed=0):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "weight": rng.normal(70, 12, n).round(2),
            "town": rng.permutation(np.resize(["Málaga", "Oslo", "St Ives, UK"], n)),
            "risk": rng.permutation(np.resize(LEVELS, n)),
            "income": rng.integers(500, 9000, n),
            "pulse": rng.normal(0, 9, n).round(1),
        }
    )
    frame.loc[[3, 11], "pulse"] = np.nan
    frame.loc[5, "risk"] = np.nan
    return frame


def assert_same(table, expected):
    assert table.columns == expected.columns
    np.testing.assert_allclose(table.values, expected.values, rtol=1e-14)


def saved(folder, text, name="table.csv", encoding="utf-8"):
    path = folder / name
    path.write_bytes(text.encode(encoding))
    return path


forms = st.fixed_dictionaries(
    {
        "dialect": st.sampled_from([(",", "."), (";", ","), (";", "."), ("\t", "."), ("\t", ",")]),
        "end": st.sampled_from(["\n", "\r\n", "\r"]),
        "gap": st.sampled_from(["", "NA", "NaN", "N/A", "#N/A", ".", "?", "*"]),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        "above": st.sampled_from([[], [["Survey, wave 2"], []], [["By:", "lab"], ["Rows:", "40"]]]),
        **dict.fromkeys(
            ["sep", "bom", "empty", "last", "spaces", "case", "point", "names", "units", "total"],
            st.booleans(),
        ),
    }
)


def written(frame, form):
    separator, decimal = form["dialect"]

    def text(value):
        if pd.isna(value):
            return form["gap"]
        if isinstance(value, str):
            return value
        return str(float(value) if form["point"] else value).replace(".", decimal)

    rows = [list(frame.columns), *([text(v) for v in row] for row in frame.itertuples(False))]
    if form["case"]:
        rows[2][1] = unicodedata.normalize("NFD", rows[2][1].upper())
    if form["total"]:
        rows.append([text(round(frame.weight.sum(), 2)), "Total", "", text(frame.income.sum()), ""])
    if form["units"]:
        rows.insert(1, ["kg", "", "", "EUR", "1/min"])
    if form["names"]:
        rows = [
            [str(i - form["units"]) if i > form["units"] else "", *r] for i, r in enumerate(rows)
        ]
    rows = [[f" {c} " if form["spaces"] else c for c in r] + [""] * form["last"] for r in rows]
    if form["empty"]:
        rows[7:7] = [[], [""] * len(rows[0])]
        rows.append([])
    out = io.StringIO()
    out.write("\ufeff" * form["bom"] + f"sep={separator}{form['end']}" * form["sep"])
    writer = csv.writer(
        out, delimiter=separator, lineterminator=form["end"], quoting=form["quoting"]
    )
    writer.writerows(form["above"] + rows)
    return out.getvalue()


@settings(max_examples=60, phases=[Phase.generate])
@given(forms, st.integers(0, 50), st.sampled_from([16, 40, 150]))
def test_every_form_of_a_file_reads_back_equal(tmp_path_factory, form, seed, n):
    frame = people(n, seed)
    assert_same(
        hs.read(saved(tmp_path_factory.getbasetemp(), written(frame, form))), hs.read(frame)
    )


pieces = st.sampled_from(
    [*',,;\t\n\n\r"" .-01a9e', "NA", "1,2\n", "a,b\n", "\0", "é", "sep=", "inf"]
)


@settings(max_examples=100)
@given(
    st.binary(max_size=300) | st.lists(pieces, max_size=200).map(lambda p: "".join(p).encode()),
    st.sampled_from([".csv", ".csv", ".csv", ".xlsx", ".parquet", ".dta", ".sav"]),
)
@example(b"a,b\n" + b'"' + b"x" * 200_000, ".csv")
def test_arbitrary_bytes_give_a_table_or_our_error(tmp_path_factory, data, suffix):
    path = tmp_path_factory.getbasetemp() / f"bytes{suffix}"
    path.write_bytes(data)
    with contextlib.suppress(hs.HalfseenError):
        assert hs.read(path).n >= limits.MIN_ROWS


awkward = st.sampled_from(
    [
        *"01-9?#",
        "",
        "99",
        "1.5",
        '"1,500"',
        "inf",
        "-1e308",
        "9" * 400,
        "yes",
        "low",
        "5 kg",
        "65+",
        "(2)",
        "2020-01-01",
        "Total",
        "a",
        '"',
        "\u0663",
        "once a 0 day",
        "not",
        "1 - very",
    ]
)


@settings(max_examples=100)
@given(
    st.lists(st.lists(awkward, min_size=2, max_size=4), min_size=2, max_size=3), st.integers(0, 9)
)
def test_awkward_cells_give_a_table_or_our_error(tmp_path_factory, pools, seed):
    rng = np.random.default_rng(seed)
    rows = ["abc"[: len(pools)], *zip(*(rng.choice(pool, 14) for pool in pools), strict=True)]
    path = saved(tmp_path_factory.getbasetemp(), "\n".join(map(",".join, rows)))
    with contextlib.suppress(hs.HalfseenError):
        assert not np.isinf(hs.read(path).values).any()


def test_a_workbook_may_hold_some_numbers_as_text(tmp_path):
    frame = people()[["town", "weight", "income"]]
    frame.assign(income=[f"{v:,}" if v > 999 else v for v in frame.income]).to_excel(
        tmp_path / "t.xlsx", columns=["weight", "town", "income"], index=False
    )
    table = hs.read(tmp_path / "t.xlsx", decimal=".")
    np.testing.assert_array_equal(table.values[:, 2], frame.income)


def test_what_is_not_data_is_named(tmp_path):
    lines = people().to_csv(index=False).splitlines()
    text = ["Clinic export", lines[0], "kg,,,EUR,bpm", *lines[1:], "Total,,,,", "", "Source: us"]
    table = hs.read(saved(tmp_path, "\n".join(text)))
    assert_same(table, hs.read(people()))
    said = " ".join(note.message for note in table.notes if note.code == "layout")
    for part in ("Clinic export", "Row 3 ('kg", "Row 44 ('Total", "Row 46 ('Source"):
        assert part in said


def test_comments_question_texts_and_a_repeated_header(tmp_path):
    answers = pd.DataFrame(np.random.default_rng(0).choice(LEVELS, (60, 3)), columns=[*"abc"])
    head, *rows = answers.to_csv(index=False).splitlines()
    text = ["# wave 2", head, "How hot,How wet,How windy", *rows[:30], head, *rows[30:]]
    assert_same(hs.read(saved(tmp_path, "\n".join(text))), hs.read(answers))


def test_a_subtotal_among_the_rows_is_named():
    frame = people()
    frame.loc[20, "town"] = "Subtotal"
    with pytest.raises(hs.HalfseenError, match="'Subtotal' in row 20"):
        hs.read(frame)


def test_an_unlabelled_totals_row_is_left_out():
    frame = people()[["weight", "income", "pulse"]]
    assert_same(hs.read(pd.concat([frame, frame.sum().to_frame().T])), hs.read(frame))


def test_a_last_answer_of_average_is_no_summary():
    frame = people().assign(risk=["Poor", "Good", "Good"] * 13 + ["Average"])
    assert hs.read(frame).n == 40


@pytest.mark.parametrize("row", [4, 250, 301])
@pytest.mark.parametrize("cells", ["1.5,Oslo,low", "1.5,Oslo,low,3,4,5"])
def test_a_ragged_row_is_named_and_can_be_skipped(tmp_path, row, cells):
    lines = people(300).to_csv(index=False).splitlines()
    lines[row - 1] = cells
    path = saved(tmp_path, "\n".join(lines))
    with pytest.raises(hs.HalfseenError, match=rf"Row {row} has .*--skip {row}"):
        hs.read(path)
    assert_same(hs.read(path, skip=[row]), hs.read(people(300).drop(row - 2)))


def test_a_row_of_missing_values_stays(tmp_path):
    assert hs.read(saved(tmp_path, people().to_csv(index=False) + "NA,NA,NA,NA,NA\n")).n == 41


def test_duplicate_names_are_refused(tmp_path):
    path = saved(tmp_path, people().rename(columns={"pulse": "weight"}).to_csv(index=False))
    with pytest.raises(hs.HalfseenError, match="Columns 1, 5 are all called 'weight'"):
        hs.read(path)


def test_r_row_names_without_a_header_cell(tmp_path):
    text = people().to_csv(sep=" ", index_label=False, na_rep="NA", quoting=csv.QUOTE_NONNUMERIC)
    assert_same(hs.read(saved(tmp_path, text)), hs.read(people()))


def test_a_file_without_names_loses_no_row(tmp_path):
    values = np.random.default_rng(0).normal(size=(30, 3))
    np.savetxt(tmp_path / "bare.txt", values)
    assert_same(hs.read(tmp_path / "bare.txt"), hs.read(values))
    pd.DataFrame(values, columns=[2001, 2002, 2003]).to_csv(tmp_path / "years.csv", index=False)
    assert hs.read(tmp_path / "years.csv").names == ("2001", "2002", "2003")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_must_be_named(tmp_path, encoding):
    path = saved(tmp_path, people().to_csv(index=False), encoding=encoding)
    with pytest.raises(hs.HalfseenError, match="--encoding"):
        hs.read(path)
    assert_same(hs.read(path, encoding=encoding), hs.read(people()))


def test_a_mark_that_may_be_either_is_not_guessed(tmp_path):
    rows = [f"{i * 7 % 5};{amount}" for i, amount in enumerate(["1.250", "980", "2.400"] * 5)]
    path = saved(tmp_path, "\n".join(["kids;rent", *rows]))
    with pytest.raises(hs.HalfseenError, match=r"'1\.250'.*--decimal"):
        hs.read(path)
    assert hs.read(path, decimal=",").values[:3, 1].tolist() == [1250, 980, 2400]
    assert hs.read(path, decimal=".").values[:3, 1].tolist() == [1.25, 980, 2.4]


def test_a_stray_word_is_named_by_its_row_in_the_file(tmp_path):
    frame = people().astype({"weight": object})
    frame.loc[8, "weight"] = "broken"
    path = saved(tmp_path, frame.to_csv(index=False))
    with pytest.raises(hs.HalfseenError, match=r"'weight' holds 'broken' in row 10.*--na weight="):
        hs.read(path)
    assert np.isnan(hs.read(path, na="broken").values[8, 0])


def test_an_identifier_keeps_its_leading_zeros(tmp_path):
    frame = people().assign(id=[f"{i:04}" for i in range(40)])
    table = hs.read(saved(tmp_path, frame.to_csv(index=False)))
    assert table.left_out == {"id": "identifier"}
    assert table.frame["id"].tolist() == frame["id"].tolist()


def test_the_source_reads_the_file_again(tmp_path):
    path = saved(tmp_path, people().to_csv(index=False))
    table = hs.read(path, na={"income": 777}, nominal="risk")
    assert table.digest == hashlib.sha256(path.read_bytes()).hexdigest()
    options = dict(table.source)
    assert_same(hs.read(options.pop("path"), **options), table)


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


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (people().head(5), "5 rows"),
        (people().head(0), "no rows"),
        (people()[["weight"]], "2 columns"),
        (people()[["weight"]].assign(k=1), re.escape("'k' (only one value)")),
        (np.arange(20.0), "not a table"),
        ("nowhere.csv", "does not exist"),
        (np.broadcast_to(0.0, (limits.MAX_ROWS + 1, 4000)), "2,000,001 rows"),
        (np.broadcast_to(0.0, (20, 5001)), "5,001 columns"),
    ],
)
def test_refusals_give_the_reason(data, reason):
    with pytest.raises(hs.HalfseenError, match=reason):
        hs.read(data)


def test_a_file_past_the_limits_is_refused_unparsed(tmp_path, monkeypatch):
    monkeypatch.delattr(pd, "read_csv")
    with pytest.raises(hs.HalfseenError, match="2,000,001 rows"):
        hs.read(saved(tmp_path, "a,b\n" + "1,2\n" * (limits.MAX_ROWS + 1)))
