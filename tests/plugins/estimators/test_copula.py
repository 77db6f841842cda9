import numpy as np
import pandas as pd
import pytest

import halfseen as hs

MARGINS = {
    "continuous": np.exp,
    "ordinal": lambda z: np.digitize(z, [-1, -0.3, 0.3, 1]).astype(float),
    "zero-inflated": lambda z: np.maximum(z + 0.3, 0),
}
GAPS = {"below": lambda x: x < 0, "between": lambda x: np.abs(x) < 0.8}


def pair(r, n, seed=0):
    return np.random.default_rng(seed).multivariate_normal([0, 0], [[1, r], [r, 1]], n).T


@pytest.mark.parametrize("margin", MARGINS)
@pytest.mark.parametrize(("gaps", "r"), [("below", 0.6), ("between", 0.9)])
def test_margins_shift_under_mar(margin, gaps, r):
    x, y = pair(r, 10_000)
    frame = pd.DataFrame({"x": x, "y": np.where(GAPS[gaps](x), np.nan, MARGINS[margin](y))})
    assert hs.correlate(frame).matrix.loc["x", "y"] == pytest.approx(r, abs=(1 - r * r) / 18)


def test_effective_size_follows_the_information():
    rng = np.random.default_rng(1)
    frame = pd.DataFrame(rng.standard_normal((2000, 4)), columns=["a", "b", "half", "cut"])
    frame["half"], frame["cut"] = frame["half"].where(rng.random(2000) < 0.5), frame["cut"] > 0
    sizes = hs.correlate(frame).pair_n["a"]
    expected = [2000, 1000, 2000 * 2 / np.pi]  # a median split keeps 2 / pi of the information
    assert sizes[["b", "half", "cut"]].tolist() == pytest.approx(expected, rel=0.15)


def test_blocks_of_columns_give_the_same_posterior():
    """Past 64 columns, conditional means come from one matrix product for each block."""
    rng = np.random.default_rng(2)
    z = rng.standard_normal((3000, 70))
    z[:, 40] = 0.8 * z[:, 1] + 0.6 * z[:, 40]
    z[z[:, 1] < -0.3, 40] = np.nan
    assert hs.correlate(z).matrix.loc["x2", "x41"] == pytest.approx(0.8, abs=0.04)


def test_a_nominal_variable_with_gaps_keeps_its_rare_level():
    rng = np.random.default_rng(3)
    level = rng.choice(3, 4000, p=[0.6, 0.35, 0.05])
    y = np.array([0, 0.5, 1.5])[level] + rng.standard_normal(4000)
    full = pd.DataFrame({"g": np.array(["a1", "b1", "c1"])[level], "y": y})
    holed = full.assign(g=full["g"].where(rng.random(4000) > np.where(y > 0.5, 0.7, 0.1)))
    complete, found = (hs.correlate(frame, nominal=["g"]) for frame in (full, holed))
    assert found.pair_n.shape == (2, 2)
    assert np.abs(found.matrix - complete.matrix).to_numpy().max() < 0.05


@pytest.mark.parametrize("trouble", ["rare", "tight", "sparse"])
def test_hard_columns_give_finite_draws(trouble):
    x, y = pair(0.99 if trouble == "tight" else 0.5, 600)
    y = {
        "rare": np.maximum(y - 2.05, 0),
        "tight": np.round(y),
        "sparse": np.where(np.arange(600) % 10 < 7, np.nan, y),
    }[trouble]
    found = hs.correlate(pd.DataFrame({"x": x, "y": y}))
    assert np.isfinite(found.draws).all()
    spread = found.draws[:, 0, 1].std()
    assert abs(found.correlations[0, 1] - (0.99 if trouble == "tight" else 0.5)) < 4 * spread


def test_chains_that_do_not_converge_are_reported():
    z = np.random.default_rng(4).standard_normal((4000, 12))
    z[:, 1:][np.random.default_rng(5).random((4000, 11)) < 0.9] = np.nan
    with pytest.warns(hs.HalfseenWarning, match="did not converge"):
        found = hs.correlate(z, estimator={"max_sweeps": 128})
    assert found.diagnostics["rhat"] > 1.1
    assert not found.diagnostics["converged"]


def test_the_monte_carlo_error_is_the_spread_between_seeds():
    x, y = pair(0.5, 500)
    frame = pd.DataFrame({"x": x > 0, "y": np.where(np.arange(500) % 3, y, np.nan)})
    fits = [hs.correlate(frame, seed=seed, jobs=1) for seed in range(40)]
    claimed = np.mean([fit.diagnostics["mc_error"] for fit in fits])
    assert 0.6 < np.std([fit.correlations[0, 1] for fit in fits]) / claimed < 1.6


def test_a_subgroup_question_keeps_its_relations_within_the_subgroup():
    """Onset is below age by construction, a misfit that a free link to the gate would absorb."""
    rng = np.random.default_rng(6)
    age = rng.uniform(20, 80, 4000)
    ill = age / 25 + rng.standard_normal(4000) > 3.3
    onset = np.where(ill, age - rng.exponential(10, 4000), np.nan)
    found = hs.correlate(pd.DataFrame({"age": age, "ill": ill, "onset": onset}))
    precision = np.linalg.inv(found.correlations)
    assert abs(precision[1, 2]) < 0.1 * np.sqrt(precision[1, 1] * precision[2, 2])
    assert found.diagnostics["converged"]
