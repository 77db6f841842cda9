import numpy as np
import pytest
from support.levels import STAR, cut, groups, pairs, ratings

import halfseen as hs
from halfseen.plugin import Context
from halfseen_builtins.engines.recorded.evidence import recorded_columns


@pytest.mark.parametrize("search", ["order", "pc", "fci"])
@pytest.mark.parametrize(("make", "recorded"), [(groups, ("g",)), (cut, ())])
def test_the_children_of_a_binary_cause_stay_apart(make, recorded, search):
    graph = hs.discover(make(), search=search, jobs=1)
    assert (graph.recorded, pairs(graph)) == (recorded, STAR)


@pytest.mark.parametrize("seed", range(1, 4))
@pytest.mark.parametrize(("make", "recorded"), [(groups, ["g"]), (cut, []), (ratings, [])])
def test_the_choice_holds_with_gaps(make, recorded, seed):
    frame = make(seed)
    table = hs.read(frame.mask(np.random.default_rng(seed + 9).random(frame.shape) < 0.1))
    assert recorded_columns(table, Context(0)) == recorded


@pytest.mark.parametrize(("shift", "recorded"), [(1, []), (8, ["g"])])
def test_with_one_neighbour_only_separate_groups_show_that_a_level_acts(shift, recorded):
    table = hs.read(groups(n=500, shift=shift)[["g", "a"]], keep=["g"])
    assert recorded_columns(table, Context(0)) == recorded


@pytest.mark.parametrize("seed", range(3))
def test_no_level_acts_in_a_chain_of_strongly_related_continua(seed):
    signs = np.random.default_rng(seed).standard_normal((3000, 8)).cumsum(axis=1) > 0
    assert recorded_columns(hs.read(1 * signs), Context(0)) == []


def test_no_level_acts_among_continua_that_all_but_determine_each_other():
    chosen = 0
    for seed in range(3):
        rng = np.random.default_rng(seed)
        z = rng.normal(size=(2000, 14))
        for j in range(2, 14):
            z[:, j] = z[:, rng.choice(j, 2, replace=False)].sum(axis=1) + 0.3 * z[:, j]
            z[:, j] /= z[:, j].std()
        z[:, ::2] = z[:, ::2] > 0
        chosen += len(recorded_columns(hs.read(z), Context()))
    assert chosen <= 2


def test_an_estimator_that_cannot_follow_nominal_says_so():
    frame = groups()
    binary = frame.nunique().idxmin()
    notes = hs.correlate(frame, estimator="kendall", nominal=[binary]).notes
    assert [note.variables for note in notes if note.code == "nominal-ignored"] == [(binary,)]
