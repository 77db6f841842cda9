from itertools import combinations, permutations

import numpy as np
from hypothesis import given
from support.pc import codes, exact, run, sampled, scripted, seeds, text

import halfseen as hs
from halfseen_builtins.searches.pc import PC


@given(seeds)
def test_the_skeleton_is_that_of_a_plain_loop(rng):
    estimate = sampled(rng, 8, n=300)
    test = hs.method("test").bind(estimate, None, hs.method("ess").bind(estimate))
    adjacent, sets = ~np.eye(8, dtype=bool), {}
    for size in range(7):
        frozen = adjacent.copy()
        for x, y in permutations(range(8), 2):
            for rest in combinations(np.setdiff1d(np.flatnonzero(frozen[x]), y), size):
                if adjacent[x, y] and test(np.array([[x, y, *rest]]))[0] >= 0.1:
                    adjacent[x, y] = adjacent[y, x] = False
                    sets[x, y] = rest
    marked = hs.discover(estimate, search=PC(alpha=0.1, conflicts="mark"))
    assert np.array_equal(marked.marks > 0, adjacent)
    assert all(marked.separations.of(x, y) == rest for (x, y), rest in sets.items())
    assert np.array_equal(hs.discover(estimate, search=PC(alpha=0.1)).marks > 0, adjacent)


def test_nan_is_not_independence():
    graph = run(scripted({"ac|": np.nan, "ac|b": 0.5}), 3)
    assert text(graph) == "a-b b-c"
    assert not graph.untestable.any()
    graph = run(scripted({"ab|c": np.nan}), 3)
    assert text(graph) == "a-b a-c b-c"
    assert np.argwhere(graph.untestable).tolist() == [[0, 1], [1, 0]]
    assert codes(graph) == {"untestable-edges"}


def test_depth_limits_the_sets():
    diamond = exact("a>b a>c b>d c>d")
    assert hs.discover(diamond, search=PC(depth=1)).marks[0, 3]
    assert hs.discover(diamond, search=PC(depth=2)).separations.of(0, 3) == (1, 2)
