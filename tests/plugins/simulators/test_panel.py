import pytest

import halfseen as hs


def test_a_seed_keeps_its_table():
    made = hs.simulate("panel", seed=3)
    cells = made.data[list(made.names)]
    assert (made.dag.sum(), cells.count().sum()) == (6, 14216)
    assert cells.sum().sum() == pytest.approx(480.23526)
