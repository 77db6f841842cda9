import numpy as np
import pytest

from halfseen._inference.uncertainty import Uncertainty, chance


def uncertainty(p, graphs, value):
    flags = np.zeros((p, p), bool)
    figures = np.arange(p * p).reshape(p, p) * value
    return Uncertainty(figures, figures, np.array(graphs), 2, flags, flags)


def test_reordering_moves_the_graphs_with_the_matrices():
    moved = uncertainty(3, [[1, 0, 2]], 0.1).reorder(np.array([2, 0, 1]))
    assert [np.argwhere(pdag).tolist() for pdag in moved.pdags()] == [[], [[1, 0]]]
    assert moved.direction[1, 0] == pytest.approx(0.2)


def test_a_part_replaces_only_the_pairs_among_its_variables():
    whole, part = uncertainty(3, [[0, 0, 2], [0, 0, 1]], 0.1), uncertainty(2, [[1, 1, 0]], 0.01)
    both = whole.overlaid(part, np.array([0, 2]))
    assert [np.argwhere(pdag).tolist() for pdag in both.pdags()] == [[[0, 1]], [[2, 0]]]
    assert both.probability[0].tolist() == [0, 0.1, 0.01]


@pytest.mark.parametrize(
    ("value", "text"),
    [(0.799, "0.79"), (0.8, "0.80"), (0.29, "0.29"), (1, "0.99"), (0, "under 0.01")],
)
def test_a_chance_is_never_rounded_up(value, text):
    assert chance(value) == text
