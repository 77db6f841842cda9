import pytest

import halfseen as hs


def test_a_seed_keeps_its_table():
    made = hs.simulate("grouped", seed=3)
    cells = made.data[list(made.names)]
    assert (made.dag.sum(), cells.count().sum()) == (9, 23317)
    assert cells.sum().sum() == pytest.approx(-414.47064)
