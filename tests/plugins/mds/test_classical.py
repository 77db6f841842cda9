import numpy as np
from support.scaling import distances, mds, points


def test_classical_scaling_keeps_the_units_and_pads_spare_dimensions():
    true = distances(points(3, 2))
    found = mds(name="classical", dimensions=4).fit(true).coordinates
    assert np.allclose(distances(found), true)
    assert (found[:, 2:] == 0).all()
