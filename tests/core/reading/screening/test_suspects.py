import numpy as np

from halfseen._reading.screening.suspects import find_suspects


def test_a_misplaced_decimal_point_does_not_hide_a_total():
    design = np.random.default_rng(0).normal(50, 5, (6, 400))
    design[0] = design[1] + design[2]
    design[1, 7] *= 10
    suspects = find_suspects(design, np.zeros(6), np.ones(6, dtype=bool))
    assert suspects.order[0] == 0
    assert set(suspects.order) == {0, 1, 2}
