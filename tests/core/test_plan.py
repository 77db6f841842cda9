import numpy as np
import pandas as pd
import pytest

import halfseen as hs
from halfseen._pipeline.plan import Choices, plan


@pytest.fixture
def chain():
    noise = np.random.default_rng(0).standard_normal((400, 3))
    return pd.DataFrame(noise.cumsum(axis=1), columns=["age", "bmi", "pulse"])


def test_options_go_on_top_of_a_preset():
    chosen = plan(Choices(job="discover", preset="rank-pc", search={"alpha": 0.05})).methods
    assert (chosen["search"].alpha, chosen["search"].colliders) == (0.05, "conservative")
    assert chosen["estimator"].name == "kendall"


def test_another_search_drops_the_presets_test():
    chosen = plan(Choices(job="discover", preset="rank-pc", search="order")).methods
    assert set(chosen) == {"estimator", "search"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ess": "global"}, "ess would be ignored: the search 'order' takes no test.*'pc'"),
        ({"search": "pc", "test": "posterior", "ess": "full"}, "'posterior' takes no ess"),
        ({"mds": "classical"}, "'components' takes no mds"),
        ({"scheduler": "tcp://127.0.0.1:1"}, "scheduler would be ignored"),
        ({"preset": "copula_pc"}, "Did you mean 'copula-pc'"),
        ({"serch": "pc"}, "Did you mean 'search'"),
        ({"tiers": ["age", "bmi"]}, "a list of lists"),
        ({"seed": -1}, "'seed'"),
        ({"jobs": 0}, "jobs cannot be 0"),
        ({"tiers": [["agee"], ["bmi"]]}, "Did you mean 'age'"),
        ({"tiers": [["age"], ["age"]]}, "'age' is in two tiers"),
        ({"required": [("age", "bmi"), ("bmi", "pulse"), ("pulse", "age")]}, "cycle"),
        ({"required": [("pulse", "bmi"), ("bmi", "age")], "tiers": [["age"], ["pulse"]]}, "cycle"),
        ({"required": [("age", "bmi")], "nonadjacent": [("bmi", "age")]}, "required and ruled out"),
        ({"required": [("age", "bmi")], "drop": ["age"]}, "'age', which is left out"),
    ],
)
def test_a_choice_that_cannot_hold_is_an_error(chain, options, message):
    with pytest.raises(hs.HalfseenError, match=message):
        hs.analyze(chain, **options)


def test_an_estimate_takes_no_estimator(chain):
    estimate = hs.correlate(chain, estimator="pearson")
    with pytest.raises(hs.HalfseenError, match="an Estimate already"):
        hs.discover(estimate, estimator="kendall")
    with pytest.raises(hs.HalfseenError, match="'rank-pc' uses the estimator 'kendall'"):
        hs.discover(estimate, preset="rank-pc")


def test_a_method_that_cannot_take_a_nominal_variable_says_what_can(chain):
    chain["site"] = np.resize(["north", "south", "west"], len(chain))
    with pytest.raises(hs.HalfseenError, match=r"'kendall'.*'site'.*estimator 'copula'"):
        hs.discover(chain, preset="rank-pc")


def test_two_steps_equal_one(chain):
    at_once, in_steps = hs.discover(chain, seed=3), hs.discover(hs.correlate(chain, seed=3), seed=3)
    pd.testing.assert_frame_equal(at_once.edges, in_steps.edges)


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
