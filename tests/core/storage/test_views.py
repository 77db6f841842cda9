import csv
import io

import pandas as pd
from support.written_csv import from_csv


def test_names_stay_text_in_the_tables(result_to_save, saved_folder):
    for path in saved_folder.glob("*.csv"):
        cells = [
            c for row in csv.reader(io.StringIO(path.read_text(encoding="utf-8"))) for c in row
        ]
        assert not any(cell.startswith(("=", "@")) for cell in cells)
    text = (saved_folder / "clusters.csv").read_text(encoding="utf-8")
    assert set(from_csv(text)["variable"]) == set(result_to_save.graph.names)
    assert '"NA"' in text
    assert '"001"' in text
    edges = from_csv((saved_folder / "edges.csv").read_text(encoding="utf-8"))
    pd.testing.assert_frame_equal(edges, result_to_save.graph.edges, check_dtype=False)
