import numpy as np
import pandas as pd
import pytest
from support.columns import DAYS, N, beside, cycle, draw

import halfseen as hs


@pytest.mark.parametrize(
    ("values", "kind", "levels"),
    [
        (draw("normal"), "continuous", ()),
        (draw("integers", 1, 6), "ordinal", ()),
        (cycle("high", "low", "medium"), "ordinal", ("low", "medium", "high")),
        (cycle("None", "Most", "Several", "NA"), "ordinal", ("None", "Several", "Most")),
        (cycle("2", "0", "3+", "1"), "ordinal", ("0", "1", "2", "3+")),
        (cycle("west", "east", "East ", "east", "north"), "nominal", ("east", "north", "west")),
        (cycle("AA", "Aa", "aa"), "nominal", ("AA", "Aa", "aa")),
        (cycle("x", "007", "home"), "nominal", ("007", "home", "x")),
        (pd.Categorical(cycle(*"bca"), [*"cdab"], ordered=True), "ordinal", ("c", "a", "b")),
        (pd.Categorical(cycle(30, 10, 20)), "nominal", (10, 20, 30)),
        (pd.to_timedelta(draw("integers", 0, 500), unit="h"), "continuous", ()),
    ],
)
def test_types_are_inferred(values, kind, levels):
    column = hs.read(beside(values)).columns[0]
    assert (column.name, column.kind, column.levels) == ("x", kind, levels)


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("x", 1.0, "only one value"),
        ("x", cycle("x", None), "only one value"),
        ("x", None, "no values"),
        ("x", np.arange(1, N + 1), "identifier"),
        ("x", [f"P{i:03}" for i in range(N)], "identifier"),
        ("patientID", draw("integers", 1000, 1060), "identifier"),
        ("x", DAYS, "date or time"),
        ("x", DAYS.strftime("%d/%m/%Y"), "date or time"),
        ("x", [f"seen again after about {i} of the days" for i in range(N)], "free text"),
    ],
)
def test_what_is_no_variable_is_left_out_and_named(name, values, reason):
    with pytest.warns(hs.HalfseenWarning, match=rf"Left out \({reason}\): '{name}'"):
        table = hs.read(beside(values, name))
    assert (table.names, table.left_out) == (("a", "b"), {name: reason})


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (np.arange(N), np.arange(N)),
        ([f"P{i}" for i in range(N)], np.arange(N)),
        (DAYS.strftime("%Y-%m-%d"), (DAYS - pd.Timestamp(0)).days),
        (DAYS.strftime("%d/%m/%Y"), (DAYS - pd.Timestamp(0)).days),
    ],
)
def test_keep_puts_a_column_back(values, expected):
    np.testing.assert_array_equal(hs.read(beside(values), keep="x").values[:, 0], expected)
