"""What the checks are made of."""

import numpy as np

from halfseen_oracle.check import Methods, gap


def test_nan_and_a_wrong_shape_are_never_close():
    assert gap([1, np.nan], [1, np.nan]) == 0
    assert gap([1, np.nan], [1, 2]) > 1e300
    assert gap([1, 1], [1]) == np.inf


def test_a_swapped_method_gets_only_the_options_that_it_has():
    made = Methods({"search.pc": "fci"})("search.pc", alpha=0.2, conflicts="mark")
    assert (made.name, made.alpha) == ("fci", 0.2)
