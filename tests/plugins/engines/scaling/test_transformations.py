import numpy as np
import pytest
from support.scaling import distances, mds, points


@pytest.mark.parametrize(
    ("options", "bend"),
    [
        ({"transformation": "interval"}, lambda d: d + 3),
        ({"transformation": "spline", "knots": 0}, lambda d: np.sqrt(d + 1)),
        ({"transformation": "ordinal"}, np.exp),
    ],
)
def test_each_transformation_undoes_its_kind_of_distortion(options, bend):
    bent = bend(distances(points(12, 2))) * (1 - np.eye(12))
    assert mds(tolerance=1e-12, **options).fit(bent).stress < 1e-7
    assert mds().fit(bent).stress > 0.01
