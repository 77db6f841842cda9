import numpy as np
import pandas as pd
import pytest
from support.levels import STAR, groups, interaction, noisy, pairs
from support.scores import bound

import halfseen as hs


@pytest.mark.parametrize("seed", range(4))
def test_a_rare_cause_gets_no_arrow_into_it(seed):
    graph = hs.discover(groups(seed, share=0.01, shift=2), jobs=1)
    assert pairs(graph) == STAR
    assert graph.edges.query("target == 'g' and type == 'directed'").empty


def test_the_penalty_prices_a_parent_among_categories():
    estimate = hs.correlate(interaction(), nominal=list("abcd"), jobs=1)
    low, high = (bound("bde", estimate, penalty)(2, (0, 1)) for penalty in (2, 5))
    assert high - low == pytest.approx(2 * 3 * np.log(1500))


@pytest.mark.parametrize(("levels", "required"), [(70, []), (20, [("a", "c"), ("b", "c")])])
def test_categories_whose_table_would_be_too_large_keep_their_edges(levels, required):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.integers(levels, size=(2000, 3)), columns=list("abc"))
    frame["d"] = noisy(frame["c"], levels, rng, 0.3)
    graph = hs.discover(frame, nominal=list("abcd"), required=required, jobs=1)
    assert pairs(graph) == {"cd", *map("".join, required)}


def test_many_independent_categories_in_few_rows_get_hardly_an_edge():
    tables = np.random.default_rng(0).choice(list("abc"), (4, 100, 40))
    assert sum(len(hs.discover(pd.DataFrame(t).add_prefix("v")).edges) for t in tables) <= 2
