import contextlib
import csv
import io
import unicodedata

import numpy as np
import pandas as pd
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st
from support.files import assert_same, people, saved

import halfseen as hs
from halfseen._reading import limits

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


pieces = st.sampled_from(
    [*',,;\t\n\n\r"" .-01a9e', "NA", "1,2\n", "a,b\n", "\0", "é", "sep=", "inf"]
)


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


@settings(max_examples=60, phases=[Phase.generate])
@given(forms, st.integers(0, 50), st.sampled_from([16, 40, 150]))
def test_every_form_of_a_file_reads_back_equal(tmp_path_factory, form, seed, n):
    frame = people(n, seed)
    assert_same(
        hs.read(saved(tmp_path_factory.getbasetemp(), written(frame, form))), hs.read(frame)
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
