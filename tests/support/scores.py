"""Scores as a plugin would write them."""

import numpy as np

import halfseen as hs
from halfseen.plugin import Constraints, Context, Score, ScoreInput


class Plain(Score):
    """The BIC of the correlations."""

    name = "plain"
    takes_penalty = True

    def bind(self, given, context):
        r, n = given.estimate.correlations, given.estimate.n
        cost = (given.penalty or 2) * np.log(n)

        def score(v, parents):
            family = [v, *parents]
            return cost * len(parents) - n * np.log(np.linalg.inv(r[np.ix_(family, family)])[0, 0])

        return score


def changed(change, **class_values):
    """A score whose answer is `change(the plain answer, variable, parents)`."""

    def bind(self, given, context):
        right = Plain().bind(given, context)
        return lambda v, parents: change(right(v, parents), v, parents)

    members = {"__module__": __name__, "__doc__": "Changed.", "name": "changed", "bind": bind}
    return type(Plain)("Changed", (Plain,), members | class_values)


def bound(score, estimate, penalty=None):
    given = ScoreInput(estimate, Constraints.none(len(estimate.names)), penalty)
    return hs.method("score", score).bind(given, Context(0))
