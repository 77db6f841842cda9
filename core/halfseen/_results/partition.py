"""Clusters of variables, and the map on which they can be seen."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from halfseen._base.door import Displayable, map_variables
from halfseen._base.errors import HalfseenError
from halfseen._base.notes import Note
from halfseen._data.estimate import Estimate
from halfseen._data.table import Table
from halfseen._inference.cluster_scores import Scorer, scorer


@dataclass(frozen=True, eq=False)
class Embedding:
    """One row of `coordinates` for each variable; `stress` is their normalised raw stress.

    With m sources, `coordinates` is the common space Z and `transforms` (m x d x d) holds each
    source's A_k. `disparities` (m x p x p) are the transformed dissimilarities that were fitted.
    """

    coordinates: np.ndarray
    stress: float
    diagnostics: dict[str, Any] = field(default_factory=dict, repr=False)
    transforms: np.ndarray | None = None
    disparities: np.ndarray | None = field(default=None, repr=False)

    @property
    def spaces(self) -> np.ndarray:
        """Each source's own coordinates Z A_k, as an (m, p, d) array."""
        if self.transforms is None:
            return self.coordinates[None]
        return self.coordinates @ self.transforms

    @property
    def measures(self) -> dict[str, float]:
        """The usual measures of fit, all of which follow from the normalised raw stress."""
        return {
            "normalized_raw_stress": self.stress,
            "stress_1": self.stress**0.5,
            "dispersion_accounted_for": 1 - self.stress,
            "tucker_congruence": (1 - self.stress) ** 0.5,
        }


@dataclass(frozen=True, eq=False, repr=False)
class Partition(Displayable):
    """Each variable's cluster. In `assignment`, clusters count from 1 and 0 means none.

    `evidence` has a row for each k that was tried (columns `k`, `criterion`, and more), and
    `linkage` is a dendrogram in SciPy's form. The pipeline sets the rest: `variables` has the
    columns variable, cluster, loading, reversed, runner_up, runner_up_loading, stability and
    representative; `scores` has a row for each row of the table and a column for each cluster.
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

    @cached_property
    def map(self) -> pd.DataFrame:
        """MDS coordinates: the clustering's own if it used any, or else the default MDS's."""
        points = self.embedding.coordinates if self.embedding else map_variables(self._estimate())
        points = np.pad(points, ((0, 0), (0, max(0, 2 - points.shape[1]))))
        columns = [f"dim_{d + 1}" for d in range(points.shape[1])]
        return pd.DataFrame(points, self.labels.index, columns)

    def score(self, table: Table) -> pd.DataFrame:
        """The cluster scores of new rows, given as a Table with the same variables and levels."""
        return self._scorer(table)

    @cached_property
    def _scorer(self) -> Scorer:
        return scorer(self._estimate(), self.assignment)

    def _estimate(self) -> Estimate:
        if self.estimate is None:
            raise HalfseenError("This Partition has no estimate. Use one from `halfseen.cluster`.")
        return self.estimate
