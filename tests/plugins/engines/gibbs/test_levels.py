import numpy as np
import pandas as pd
import pytest
from support.levels import noisy, pairs

import halfseen as hs


def test_a_nominal_variable_with_gaps_keeps_its_rare_level():
    rng = np.random.default_rng(3)
    level = rng.choice(3, 4000, p=[0.6, 0.35, 0.05])
    y = np.array([0, 0.5, 1.5])[level] + rng.standard_normal(4000)
    full = pd.DataFrame({"g": np.array(["a1", "b1", "c1"])[level], "y": y})
    holed = full.assign(g=full["g"].where(rng.random(4000) > np.where(y > 0.5, 0.7, 0.1)))
    complete, found = (hs.correlate(frame, nominal=["g"]) for frame in (full, holed))
    assert found.pair_n.shape == (2, 2)
    assert np.abs(found.matrix - complete.matrix).to_numpy().max() < 0.05


def between(estimate):
    """The correlations of different variables."""
    owners = estimate.blocks.owners
    return np.abs(estimate.correlations[owners[:, None] != owners])


@pytest.mark.parametrize(
    ("shares", "blank"),
    [([0.6, 0.37, 0.03], (1500, 1)), ([0.1] * 10, (1500, 4))],
    ids=["whole rows", "single cells"],
)
def test_independent_nominal_columns_stay_independent(shares, blank):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.choice(len(shares), (1500, 4), p=shares), columns=list("abcd"))
    gaps = np.broadcast_to(rng.random(blank) < (0.15 if blank[1] == 1 else 0.2), frame.shape)
    frame = frame.mask(gaps).assign(y=rng.standard_normal(1500))
    graph = hs.discover(frame, nominal=list("abcd"), jobs=1)
    assert graph.edges.empty
    assert between(graph.estimate).max() < 0.12


def test_associations_are_recovered_where_gaps_follow_a_measurement():
    rng = np.random.default_rng(1)
    a = rng.integers(3, size=3000)
    b, y = noisy(np.array([2, 0, 1])[a], 3, rng, 0.5), np.array([0, 1.5, -1])[a]
    full = pd.DataFrame({"a": a, "b": b, "y": y + rng.standard_normal(3000)})
    chance = np.where(full[["y"]] > 0.5, [0.6, 0.4, 0], [0.05, 0.1, 0])
    holed = full.mask(rng.random(full.shape) < chance)
    truth, found, naive = (
        hs.correlate(frame, nominal=["a", "b"], jobs=1) for frame in (full, holed, holed.dropna())
    )
    error, bias = (np.abs(e.correlations - truth.correlations).max() for e in (found, naive))
    assert error < 0.04 < bias
    assert pairs(hs.discover(found, jobs=1)) == {"ab", "ay"}


def test_rare_indicators_that_are_missing_together_do_not_switch_each_other_on():
    rng = np.random.default_rng(2)
    frame = pd.DataFrame(1.0 * (rng.random((1000, 12)) < 0.03)).add_prefix("r")
    frame.iloc[:300], names = np.nan, list(frame)
    frame["y"] = rng.standard_normal(1000)
    filled = np.array([t[names][:300] for t in hs.impute(frame, nominal=names, jobs=1).tables])
    assert filled.mean() == pytest.approx(0.03, abs=0.015)
    assert between(hs.correlate(frame, nominal=names, jobs=1)).max() < 0.2
