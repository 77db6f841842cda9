"""The tables about which R is asked."""

import numpy as np
import pytest

from halfseen_oracle import cases


def test_a_large_table_is_cut_and_the_notes_say_so():
    rng = np.random.default_rng(0)
    case, notes = cases.from_user(rng.standard_normal((1200, 32)), {}, rng)
    assert case.values.shape == (1000, 30)
    assert "first 30 columns" in notes[0]
    assert "1,000 of the 1,200 rows" in notes[1]


def test_rows_have_the_correlations_that_their_graph_implies():
    implied = cases.implied_correlations(np.array([[0, 0.75], [0, 0]]))
    assert implied[0, 1] == pytest.approx(0.6)
    rows = cases.sample(np.random.default_rng(0), implied, 20_000)
    assert np.corrcoef(rows.T)[0, 1] == pytest.approx(0.6, abs=0.02)
