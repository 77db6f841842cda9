import numpy as np
import pytest

from halfseen.plugin import Blocks

BLOCKS = Blocks.of([1, 3, 2])


def test_each_variable_owns_a_run_of_columns():
    assert (len(BLOCKS), BLOCKS.size, BLOCKS[1]) == (3, 6, slice(1, 4))
    assert BLOCKS.first.tolist() == [0, 1, 4]
    assert BLOCKS.owners.tolist() == [0, 1, 1, 1, 2, 2]


@pytest.mark.parametrize(("chosen", "columns"), [([2, 0], [4, 5, 0]), ([1], [1, 2, 3]), ([], [])])
def test_columns_come_in_the_order_asked(chosen, columns):
    assert BLOCKS.columns(chosen).tolist() == columns


def test_variables_are_selected_by_number_or_by_mask():
    assert BLOCKS.select(np.array([2, 1])).starts.tolist() == [0, 2, 5]
    assert BLOCKS.select(np.array([True, False, True])).starts.tolist() == [0, 1, 3]


def test_sums_and_means_are_over_each_pair_of_blocks():
    matrix = np.cov(np.random.default_rng(0).random((6, 9)))
    for i, j in np.ndindex(3, 3):
        block = matrix[BLOCKS[i], BLOCKS[j]]
        assert BLOCKS.sums(matrix)[i, j] == pytest.approx(block.sum())
        assert BLOCKS.means(matrix)[i, j] == pytest.approx(block.mean())
