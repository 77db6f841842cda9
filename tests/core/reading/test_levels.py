import numpy as np
import pytest
from support.columns import beside, cycle

import halfseen as hs


@pytest.mark.parametrize("pair", [(0, 1), (1, 2), ("no", "Yes"), (False, True), ("N", "Y")])
def test_every_spelling_of_a_binary_has_the_same_ranks(pair):
    table = hs.read(beside(cycle(pair[1], pair[0], None)))
    assert table.columns[0].kind == "binary"
    np.testing.assert_array_equal(table.values[:3, 0] - table.values[1, 0], [1, 0, np.nan])
