from halfseen.graphs import Constraints


def test_no_constraints_are_three_separate_empty_matrices():
    known = Constraints.none(3)
    known.banned[0, 1] = True
    assert [known.banned.sum(), known.required.sum(), known.absent.sum()] == [1, 0, 0]
