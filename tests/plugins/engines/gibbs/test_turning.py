import numpy as np
import pytest
from support.levels import bent, pairs

import halfseen as hs


@pytest.fixture(scope="module", params=[1, -1], ids=["U", "inverted"])
def estimate(request):
    return hs.correlate(bent(lambda x: request.param * x**2), jobs=1)


def test_a_u_shape_is_an_edge_whose_effect_is_not_given_as_0(estimate):
    assert [turn[:2] for turn in estimate.turning] == [("x", "y")]
    assert "u-shaped" in [note.code for note in estimate.notes]
    graph = hs.discover(estimate, jobs=1)
    assert pairs(graph) == {"xy", "wy"}
    effect = hs.discover(estimate, tiers=[["x"], ["y"]], jobs=1).effect("x", "y")
    assert effect.table["effect"].isna().all()
    assert "U-shaped" in str(effect)


def test_pc_finds_no_edge_and_says_that_they_are_related(estimate):
    said = hs.discover(estimate, search="pc", jobs=1).explain("y", "x")
    assert "but they are not independent. y is U-shaped in x" in said


@pytest.mark.parametrize(
    "shape",
    [np.exp, np.zeros_like, lambda x: x**3, lambda x: 3 * np.maximum(x, 0), lambda x: 3 * (x > 1)],
    ids=["exponential", "noise", "cubic", "hinge", "step"],
)
def test_nothing_else_is_called_a_u_shape(shape):
    assert [hs.correlate(bent(shape, seed), jobs=1).turning for seed in range(3)] == [()] * 3


def test_an_effect_that_passes_through_a_u_shape_is_unknown_too(estimate):
    graph = hs.discover(estimate, tiers=[["x"], ["y"], ["w"]], jobs=1)
    assert graph.effect("x", "w").table["effect"].isna().all()
    assert graph.effect("y", "w").table["effect"].item() > 0.5
