"""Types, declarations and missing codes, and the Table that comes of them."""

import json

import numpy as np
import pandas as pd
import pytest

import halfseen as hs
from halfseen._data.profile import profile

N = 240


def beside(values, name="x"):
    """A table with one column of interest, which comes first."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"a": rng.normal(size=N), "b": rng.normal(size=N)})
    frame.insert(0, name, values)
    return frame


def cycle(*values):
    return [values[i % len(values)] for i in range(N)]


def draw(method, *arguments):
    return getattr(np.random.default_rng(1), method)(*arguments, size=N)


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


@pytest.mark.parametrize("pair", [(0, 1), (1, 2), ("no", "Yes"), (False, True), ("N", "Y")])
def test_every_spelling_of_a_binary_has_the_same_ranks(pair):
    table = hs.read(beside(cycle(pair[1], pair[0], None)))
    assert table.columns[0].kind == "binary"
    np.testing.assert_array_equal(table.values[:3, 0] - table.values[1, 0], [1, 0, np.nan])


@pytest.mark.parametrize(
    "spell",
    [
        "{:,.2f}".format,
        "${:,.2f}".format,
        "{:.2f} kg".format,
        lambda v: f"{v:.2f}".replace(".", ",").replace("-", "\u2212"),
        lambda v: f"({-v:.2f})" if v < 0 else f"{v:.2f}",
    ],
)
def test_numbers_written_as_text(spell):
    values = draw("normal", 500, 900).round(2)
    np.testing.assert_array_equal(hs.read(beside([spell(v) for v in values])).values[:, 0], values)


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


def test_a_non_answer_is_pointed_out():
    frame = beside(cycle("Agree", "Neutral", "Disagree", "Refused"))
    with pytest.warns(hs.HalfseenWarning, match="--na x=Refused"):
        assert hs.read(frame).columns[0].kind == "nominal"
    assert hs.read(frame, na="refused").columns[0].levels == ("Disagree", "Neutral", "Agree")


DAYS = pd.Timestamp("2020-01-01") + pd.to_timedelta(draw("integers", 0, 900), unit="D")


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


def test_dates_that_can_be_read_two_ways_are_refused():
    with pytest.raises(hs.HalfseenError, match="more than one way"):
        hs.read(beside(cycle("01/02/2024", "03/01/2024", "02/02/2024")), keep="x")


@pytest.mark.parametrize(
    "values",
    [
        np.sort(draw("normal")),
        np.cumsum(draw("integers", 1, 9)),
        np.random.default_rng(0).permutation(N),
        np.r_[draw("integers", 18, 90)[3:], 99, 99, 99],
        np.r_[draw("poisson", 1)[1:], 9],
        draw("integers", -9, 10),
        draw("integers", 0, 100),
        cycle(-1, 1),
        cycle(-1, 0, 1),
        cycle(-2, -1, 1, 2),
        cycle(1, 3, 5, 7, 9),
        cycle(0, 33, 66, 99),
    ],
)
def test_real_values_pass(values):
    np.testing.assert_array_equal(hs.read(beside(values)).values[:, 0], values)


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        (draw("normal"), [-999]),
        (draw("normal", 0, 300), [-9999]),
        (draw("lognormal", 10, 1), [-99]),
        (draw("integers", 18, 90), [999]),
        (draw("integers", 18, 90), [-9, -8]),
        (draw("integers", 18, 90), [-1]),
        (draw("integers", 1, 6), [9]),
        (draw("integers", 1, 6), [-9, 99]),
        (draw("integers", 1, 3), [7, 9]),
        (draw("integers", 0, 31), [77, 99]),
    ],
)
def test_a_missing_code_stops_until_it_is_settled_either_way(values, codes):
    values = np.r_[np.resize(codes, 12), values[12:]]
    listed = ",".join(map(str, codes))
    with pytest.raises(hs.HalfseenError, match=rf"'x'.*--na x={listed}\).*--valid x={listed}\)"):
        hs.read(beside(values))
    assert np.isnan(hs.read(beside(values), na={"x": codes}).values).sum() == 12
    np.testing.assert_array_equal(hs.read(beside(values), valid=codes).values[:, 0], values)


def test_a_missing_code_among_text_levels():
    frame = beside(cycle("yes", "no", "-99"))
    with pytest.raises(hs.HalfseenError, match="--na x=-99"):
        hs.read(frame)
    assert hs.read(frame, na=-99).columns[0].levels == ("no", "yes")


def test_a_name_tells_a_year_from_a_row_number_and_a_site_from_a_score():
    frame = beside(np.arange(1780, 1780 + N), "year").assign(site_id=cycle(3, 1, 2))
    table = hs.read(frame.set_axis(pd.MultiIndex.from_product([range(N // 2), [0, 1]])))
    assert (table.names[0], table.columns[-1].kind) == ("year", "nominal")


def test_infinity_is_named_with_its_row():
    frame = beside(np.r_[1, 2, -np.inf, draw("normal")[3:]])
    with pytest.raises(hs.HalfseenError, match="'x' holds -inf in row 2"):
        hs.read(frame)
    assert np.isnan(hs.read(frame, na=-np.inf).values[2, 0])


def test_the_input_is_untouched_and_unshared():
    frame = beside(np.r_[-999, draw("normal")[1:]])
    before = frame.copy()
    hs.read(frame, na=-999).values[:] = 0
    hs.read(frame, valid=-999).values[:] = 0
    pd.testing.assert_frame_equal(frame, before)


def mixed():
    rng = np.random.default_rng(2)
    frame = pd.DataFrame(
        {
            "town": rng.choice(["Oslo", "Rome", "Bonn"], N),
            "count": pd.array(rng.integers(0, 40, N), dtype="Int16"),
            7: rng.normal(size=N).astype(np.float32),
            "flag": pd.array(rng.random(N) < 0.5, dtype="boolean"),
            "band": pd.cut(rng.random(N), [0, 0.2, 0.7, 1]),
            "code": pd.Categorical(rng.choice([10, 20, 30], N)),
            "when": DAYS.tz_localize("Asia/Tokyo"),
            "id": [f"P{i}" for i in range(N)],
        },
    ).set_axis(np.arange(N) // 2)
    gaps = rng.random(frame.shape) < 0.1
    gaps[:, -1] = False
    return frame, frame.mask(gaps)


def test_decode_restores_labels_and_dtypes():
    whole, holed = mixed()
    values, table = hs.read(whole, keep="when").values, hs.read(holed, keep="when")
    pd.testing.assert_frame_equal(table.decode(values), whole)
    rows = np.array([5, 2, 90])
    pd.testing.assert_frame_equal(table.decode(values[rows], rows), whole.iloc[rows])


def test_design_gives_indicators_and_keeps_gaps():
    table = hs.read(beside(cycle("p", "q", "r", None)))
    expected = [[0, 0], [1, 0], [0, 1], [np.nan, np.nan]]
    np.testing.assert_array_equal(table.design()[:4, :2], expected)
    np.testing.assert_array_equal(table.design()[:, 2:], table.values[:, 1:])


def test_a_resample_loses_unused_levels_and_constants():
    table = hs.read(beside(cycle("p", "q", "r")).assign(k=cycle(0, 1, 0)))
    part = table.take([0, 2, 3, 5])
    assert (part.names, list(part.left_out)) == (("x", "a", "b"), ["k"])
    assert (part.columns[0].levels, part.values[:, 0].tolist()) == (("p", "r"), [0, 1, 0, 1])
    assert table.values[:3, 0].tolist() == [0, 1, 2]


def test_the_profile_counts_patterns_and_holds_plain_values():
    summary = profile(hs.read(beside(cycle(1.5, 2.5, 0.1, None))))
    assert summary.patterns == (((), 180), (("x",), 60))
    assert (summary.missing, summary.overlap[0, 1]) == ((0.25, 0, 0), 180)
    levels = [list(column.levels) for column in hs.read(mixed()[1]).columns]
    assert json.loads(json.dumps(levels)) == levels
