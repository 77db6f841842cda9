"""Clusters of variables, and the map on which they can be seen."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from halfseen._notes import Note
from halfseen._results.estimate import Estimate
from halfseen._results.shown import Shown


@dataclass(frozen=True, eq=False)
class Embedding:
    """One row of `coordinates` for each variable; `stress` is their normalised raw stress."""

    coordinates: np.ndarray
    stress: float
    diagnostics: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, eq=False, repr=False)
class Partition(Shown):
    """Each variable's cluster. In `assignment`, clusters count from 1 and 0 means none.

    `evidence` has a row for each k that was tried (columns `k`, `criterion`, and more), and
    `linkage` is a dendrogram in SciPy's form. The pipeline sets the rest: `variables` has the
    columns variable, cluster, loading, reversed, runner_up, stability and representative;
    `scores` has a row for each row of the table and a column for each cluster.
    """

    names: tuple[str, ...]
    assignment: np.ndarray
    evidence: pd.DataFrame | None = None
    linkage: np.ndarray | None = None
    diagnostics: dict[str, Any] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()
    variables: pd.DataFrame | None = None
    scores: pd.DataFrame | None = None
    embedding: Embedding | None = None
    estimate: Estimate | None = None

    @property
    def labels(self) -> pd.Series:
        """The cluster of each variable."""
        return pd.Series(self.assignment, pd.Index(self.names, name="variable"), name="cluster")

    @property
    def k(self) -> int:
        return len(np.unique(self.assignment[self.assignment > 0]))
