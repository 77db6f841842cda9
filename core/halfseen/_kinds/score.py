"""The contract of a score."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from numbers import Real
from typing import ClassVar

from halfseen._base.context import Context
from halfseen._base.errors import HalfseenError, require
from halfseen._data.estimate import Estimate
from halfseen._data.table import Table
from halfseen._kinds.method import Method, blame
from halfseen.graphs import Constraints

LocalScore = Callable[[int, tuple[int, ...]], float]
"""Takes a variable's number and its parents' in rising order. Lower is better, in the units of
-2 log likelihood, and infinity rules the family out. A DAG scores the sum over its variables."""


@dataclass(frozen=True)
class ScoreInput:
    """What a score works from. `estimate.table` is None where the user gave only a matrix.

    `penalty` is the user's cost of an edge in units of log n, or None for the score's own.
    """

    estimate: Estimate
    constraints: Constraints
    penalty: float | None = None


class Score(Method):
    """Says how well a variable's parents explain it, less the cost of having them."""

    kind = "score"
    takes_penalty: ClassVar[bool] = False
    """Whether it obeys `given.penalty`. If not, the pipeline refuses a penalty for it."""

    @abstractmethod
    def bind(self, given: ScoreInput, context: Context) -> LocalScore:
        """Return the function `f(variable, parents)`. A search calls it once for each family."""

    def recorded(self, table: Table) -> Iterable[str]:
        """The binary and ordinal columns that it takes by their levels, whatever the data say."""
        return ()


@dataclass(frozen=True)
class BoundScore:
    """A score's `function`. Called itself, it refuses any answer that is no number."""

    method: Score
    function: LocalScore

    def __call__(self, variable: int, parents: tuple[int, ...]) -> float:
        value = self.function(variable, parents)
        if not (isinstance(value, Real) and float(value) > -math.inf):
            with blame(self.method):
                require(False, f"{value!r:.40} for a family, not a number")
        return float(value)


def bind_score(score: Score, given: ScoreInput, context: Context) -> BoundScore:
    if given.penalty is not None and not score.takes_penalty:
        raise HalfseenError(f"The penalty would be ignored by the {score.label()}. Remove it.")
    with blame(score):
        function = score.bind(given, context)
        require(
            callable(function), f"{function!r:.40}, not a function of a variable and its parents"
        )
    return BoundScore(score, function)
