import csv
import io

import pandas as pd
from hypothesis import given
from hypothesis import strategies as st
from support.written_csv import from_csv

from halfseen._storage.csv import to_csv


@given(st.lists(st.text("'\"=+-@ \t\r\n,.1eNAaé_"), min_size=1), st.floats(), st.integers(-9, 9))
def test_csv_is_safe_and_reversible(texts, number, whole):
    texts = [*texts, "nan", "True", "1e3", ""]
    frame = pd.DataFrame({texts[0]: texts, "x": number, "y": whole, "z": True})
    text = to_csv(frame)
    pd.testing.assert_frame_equal(from_csv(text), frame, check_exact=True)
    for cell, *_ in csv.reader(io.StringIO(text, newline="")):
        assert not cell.lstrip().startswith(("=", "+", "-", "@")) or not cell[1:].strip("1.")
