import pytest

import halfseen as hs


def test_an_indefinite_matrix_goes_to_highams_nearest():
    """The 3 x 3 example of Higham (2002), whose answer has the entries 0.7607 and 0.1573."""
    estimate = hs.Estimate.from_matrix([[1, 1, 0], [1, 1, 1], [0, 1, 1]], n=100)
    assert estimate.correlations[0, 1:] == pytest.approx([0.7607, 0.1573], abs=1e-3)
    with pytest.warns(hs.HalfseenWarning, match="repaired"):
        hs.discover(estimate)
