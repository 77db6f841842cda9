import numpy as np
import pytest

from halfseen._data.formula import Formula


@pytest.mark.parametrize(
    ("formula", "text", "value"),
    [
        (Formula(("a", "b"), (-2, 1), 1e4, True), "10000 x 'b' / 'a'^2", 20000),
        (Formula(("a", "b"), (1, 1 / 3), 1, True), "'a' x 'b'^(1/3)", 4),
        (Formula(("a", "b"), (-1, -1), 1, True), "1 / 'a' / 'b'", 1 / 16),
        (Formula(("a", "b"), (-1, 1), 0), "'b' - 'a'", 6),
        (Formula(("a", "b"), (-1, -0.5), 100), "100 - 'a' - 0.5 x 'b'", 94),
        (Formula(("a", "b"), (0.5, 0.5), 0), "('a' + 'b') / 2", 5),
    ],
)
def test_a_formula_is_written_computed_and_solved(formula, text, value):
    assert str(formula) == text
    assert formula.evaluate(np.array([[2.0, 8]])) == pytest.approx([value])
    assert formula.solved_for("a", "y").evaluate(np.array([[value, 8]])) == pytest.approx([2])


def test_a_division_by_zero_has_no_value():
    assert np.isnan(Formula(("a", "b"), (1, -1), 1, True).evaluate(np.array([[1.0, 0]]))).all()
