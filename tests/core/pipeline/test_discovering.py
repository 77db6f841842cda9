import numpy as np
import pandas as pd
import pytest

import halfseen as hs


@pytest.mark.parametrize("search", ["order", "pc"])
def test_a_subgroup_question_adds_no_edge_among_the_others(search):
    rng = np.random.default_rng(1)
    male, noise = rng.random(3000) < 0.5, rng.standard_normal((4, 3000))
    frame = pd.DataFrame(
        {"male": male, "height": 2 * male + noise[0], "hormone": 5 * male + noise[1]}
    )
    frame["age"], frame["births"] = noise[2], np.where(male, np.nan, np.round(noise[2] + noise[3]))

    def pairs(graph):
        return {frozenset(pair) for pair in graph.edges[["source", "target"]].to_numpy()}

    estimate = hs.correlate(frame)
    found = pairs(hs.discover(estimate, search=search))
    alone = pairs(hs.discover(estimate.select(estimate.names[:4]), search=search))
    assert estimate.subgroup_only == ("births",)
    assert {pair for pair in found if "births" not in pair} <= alone
    assert frozenset(["age", "births"]) in found
