import numpy as np
import pandas as pd
import pytest
from support.scaling import distances, mds, points, proportional

import halfseen as hs

TRUE = distances(points(4, 2))


def test_a_missing_entry_has_no_weight_and_a_zero_has():
    true = distances(points(9, 2))
    gap, zero = true.copy(), true.copy()
    gap[0, 3] = gap[3, 0] = np.nan
    zero[0, 3] = zero[3, 0] = 0
    method = mds(tolerance=1e-14)
    assert proportional(distances(method.fit(gap).coordinates), true)
    assert method.fit(zero, weights=zero > 0).stress < 1e-10
    assert method.fit(zero).stress > 1e-3


def test_frames_are_matched_by_name_and_one_triangle_is_enough():
    true = distances(points(5, 2))
    frame = pd.DataFrame(true, list("abcde"), list("abcde"))
    assert mds().fit([frame, frame.loc[list("cabed"), list("edcba")]]).stress < 1e-12
    assert mds().fit(np.where(np.tri(5), true, np.nan)).stress < 1e-12


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((TRUE[:3],), "square"),
        ((-TRUE,), "0 or more"),
        ((np.triu(TRUE),), "not symmetric"),
        ((TRUE + np.eye(4),), "diagonal"),
        ((0 * TRUE,), "nothing to scale"),
        (("words",), "numbers"),
        ((TRUE, np.ones((3, 3))), "weights must be one"),
        ((TRUE, np.kron(np.eye(2), np.ones((2, 2)))), "fall into groups"),
        ((TRUE, None, np.ones((4, 2))), "not all in one place"),
        ((TRUE, None, points(4, 3)), "4 points in 2 dimensions"),
    ],
)
def test_bad_input_is_refused(arguments, message):
    with pytest.raises(hs.HalfseenError, match=message):
        mds().fit(*arguments)
