import numpy as np
import pytest
from support.columns import N, beside, cycle, draw

import halfseen as hs


@pytest.mark.parametrize(
    "values",
    [
        np.sort(draw("normal")),
        np.cumsum(draw("integers", 1, 9)),
        np.random.default_rng(0).permutation(N),
        np.r_[draw("integers", 18, 90)[3:], 99, 99, 99],
        np.r_[draw("poisson", 1)[1:], 9],
        draw("integers", -9, 10),
        draw("integers", 0, 100),
        cycle(-1, 1),
        cycle(-1, 0, 1),
        cycle(-2, -1, 1, 2),
        cycle(1, 3, 5, 7, 9),
        cycle(0, 33, 66, 99),
    ],
)
def test_real_values_pass(values):
    np.testing.assert_array_equal(hs.read(beside(values)).values[:, 0], values)


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        (draw("normal"), [-999]),
        (draw("normal", 0, 300), [-9999]),
        (draw("lognormal", 10, 1), [-99]),
        (draw("integers", 18, 90), [999]),
        (draw("integers", 18, 90), [-9, -8]),
        (draw("integers", 18, 90), [-1]),
        (draw("integers", 1, 6), [9]),
        (draw("integers", 1, 6), [-9, 99]),
        (draw("integers", 1, 3), [7, 9]),
        (draw("integers", 0, 31), [77, 99]),
    ],
)
def test_a_missing_code_stops_until_it_is_settled_either_way(values, codes):
    values = np.r_[np.resize(codes, 12), values[12:]]
    listed = ",".join(map(str, codes))
    with pytest.raises(hs.HalfseenError, match=rf"'x'.*--na x={listed}\).*--valid x={listed}\)"):
        hs.read(beside(values))
    assert np.isnan(hs.read(beside(values), na={"x": codes}).values).sum() == 12
    np.testing.assert_array_equal(hs.read(beside(values), valid=codes).values[:, 0], values)
