import numpy as np
import pytest
from support.scaling import mds


@pytest.mark.parametrize("name", ["proxscal", "classical"])
@pytest.mark.parametrize("p", [2, 3, 20, 50])
def test_equidistant_objects_get_a_map(name, p):
    assert 0 <= mds(name=name).fit(1 - np.eye(p)).stress < 0.99
