"""The contract of a study's metric."""

from abc import abstractmethod
from numbers import Real
from typing import ClassVar, Generic, Literal, TypeVar

import numpy as np

from halfseen._base.errors import require
from halfseen._kinds.method import Method, blame
from halfseen._kinds.simulator import Simulation

Found = TypeVar("Found")


class Metric(Method, Generic[Found]):
    """Scores what a method found against the truth. `Metric[Graph]` types `score`'s input."""

    kind = "metric"
    scores: ClassVar[Literal["graph", "partition", "estimate"]] = "graph"
    """The part of a result that `score` receives."""
    needs: ClassVar[Literal["dag", "clusters", "correlations"] | None] = None
    """The truth that the simulator must know. A study checks for it before any work."""

    @abstractmethod
    def score(self, found: Found, truth: Simulation) -> float:
        """Return a number, NaN where it is undefined, or a bool to be summarised as a share.

        `found` lacks any variable that the reader left out, so match variables by name.
        """


def run_metric(metric: Metric, found: object, truth: Simulation) -> bool | float:
    with blame(metric):
        value = metric.score(found, truth)
        require(isinstance(value, Real | np.bool_), f"{value!r:.40}, not a number or a bool")
    return bool(value) if isinstance(value, bool | np.bool_) else float(value)
