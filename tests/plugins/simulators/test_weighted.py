import pytest

import halfseen as hs


def test_a_seed_keeps_its_table():
    made = hs.simulate("weighted", seed=3)
    cells = made.data[list(made.names)]
    assert (made.dag.sum(), cells.count().sum()) == (11, 30006)
    assert cells.sum().sum() == pytest.approx(548.99476)
