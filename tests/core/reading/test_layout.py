import csv

import numpy as np
import pandas as pd
import pytest
from support.files import LEVELS, assert_same, people, saved

import halfseen as hs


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


def test_a_row_of_missing_values_stays(tmp_path):
    assert hs.read(saved(tmp_path, people().to_csv(index=False) + "NA,NA,NA,NA,NA\n")).n == 41


def test_r_row_names_without_a_header_cell(tmp_path):
    text = people().to_csv(sep=" ", index_label=False, na_rep="NA", quoting=csv.QUOTE_NONNUMERIC)
    assert_same(hs.read(saved(tmp_path, text)), hs.read(people()))


def test_a_file_without_names_loses_no_row(tmp_path):
    values = np.random.default_rng(0).normal(size=(30, 3))
    np.savetxt(tmp_path / "bare.txt", values)
    assert_same(hs.read(tmp_path / "bare.txt"), hs.read(values))
    pd.DataFrame(values, columns=[2001, 2002, 2003]).to_csv(tmp_path / "years.csv", index=False)
    assert hs.read(tmp_path / "years.csv").names == ("2001", "2002", "2003")
