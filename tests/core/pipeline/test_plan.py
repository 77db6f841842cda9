import numpy as np
import pytest

import halfseen as hs
from halfseen._pipeline.plan import Choices, plan


def test_options_go_on_top_of_a_preset():
    chosen = plan(Choices(job="discover", preset="rank-pc", search={"alpha": 0.05})).methods
    assert (chosen["search"].alpha, chosen["search"].colliders) == (0.05, "conservative")
    assert chosen["estimator"].name == "kendall"


def test_another_search_drops_the_presets_test():
    chosen = plan(Choices(job="discover", preset="rank-pc", search="order")).methods
    assert set(chosen) == {"estimator", "search", "score"}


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
def test_a_choice_that_cannot_hold_is_an_error(chain_frame, options, message):
    with pytest.raises(hs.HalfseenError, match=message):
        hs.analyze(chain_frame, **options)


def test_a_method_that_cannot_take_a_nominal_variable_says_what_can(chain_frame):
    chain_frame["site"] = np.resize(["north", "south", "west"], len(chain_frame))
    with pytest.raises(hs.HalfseenError, match=r"'kendall'.*'site'.*estimator 'copula'"):
        hs.discover(chain_frame, preset="rank-pc")
