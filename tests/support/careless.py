"""Methods that return whatever a test tells them to, and the error that must name them."""

import numpy as np
import pandas as pd
import pytest

import halfseen as hs

ROWS = pd.DataFrame(
    np.random.default_rng(0).standard_normal((80, 4)).cumsum(axis=1), columns=list("abcd")
)
GAPPY = ROWS.mask(np.eye(80, 4, dtype=bool))
CHAIN = hs.Estimate.from_matrix(ROWS.corr(), 80)
NAMES = CHAIN.names


def careless(kind, function, body, **class_values):
    """A method called "careless" whose `function` is `body`, which takes no `self`."""
    members = {"__module__": __name__, "name": "careless", function: lambda _, *given: body(*given)}
    return type(kind)("Careless", (kind,), members | class_values)


def blamed(kind, fault):
    return pytest.raises(hs.HalfseenError, match=f"The {kind} 'careless' returned .*{fault}")


def wrong_outputs(cases):
    """Parametrize a test from {what is wrong: (the output, words of the error)}."""
    return pytest.mark.parametrize(("output", "fault"), cases.values(), ids=cases)
