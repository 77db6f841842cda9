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
from halfseen._inference.scales.reliability import clusters_as_scales, reliability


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
    """Clusters of variables, as `cluster` returns them.

    Attributes
    ----------
    labels : Series
        Each variable's cluster, by name. Clusters count from 1, and 0 means none.
    k : int
        The number of clusters.
    map : DataFrame
        Each variable's MDS coordinates.
    names : tuple of str
        The variables.
    assignment : ndarray
        `labels` as an array.
    evidence : DataFrame or None
        A row for each k that was tried, with the columns `k`, `criterion` and more.
    linkage : ndarray or None
        A dendrogram in SciPy's form.
    diagnostics : dict
        Plain JSON values that the method reports, for people.
    notes : tuple of Note
        What was guessed, left out or is in doubt.
    variables : DataFrame or None
        A row for each `variable`: `cluster`, `loading`, `reversed`, `runner_up`,
        `runner_up_loading`, `stability` and `representative`. The pipeline sets this field and the
        next four.
    scores : DataFrame or None
        A row for each row of the table, and a column for each cluster.
    embedding : Embedding or None
        The map that the clustering worked on, if any.
    estimate : Estimate or None
        The correlations that the clusters were found in.
    broad : Partition or None
        Fewer and wider clusters, where the data have such a level.
    reliability : DataFrame
        How well each cluster would serve as a scale.
    scales : dict
        The items of each cluster, under a name, as `scales=` takes them.

    Examples
    --------
    >>> import halfseen as hs
    >>> data = hs.simulate("groups").data
    >>> partition = hs.cluster(data, k=2)
    >>> partition.k, partition.labels.name
    (2, 'cluster')
    >>> partition.scores.shape == (len(data), 2)
    True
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
    broad: "Partition | None" = None

    @property
    def labels(self) -> pd.Series:
        """The cluster of each variable."""
        return pd.Series(self.assignment, pd.Index(self.names, name="variable"), name="cluster")

    @property
    def k(self) -> int:
        """The number of clusters."""
        return len(np.unique(self.assignment[self.assignment > 0]))

    @cached_property
    def map(self) -> pd.DataFrame:
        """MDS coordinates: the clustering's own if it used any, or else the default MDS's."""
        points = self.embedding.coordinates if self.embedding else map_variables(self._estimate())
        points = np.pad(points, ((0, 0), (0, max(0, 2 - points.shape[1]))))
        columns = [f"dim_{d + 1}" for d in range(points.shape[1])]
        return pd.DataFrame(points, self.labels.index, columns)

    @cached_property
    def reliability(self) -> pd.DataFrame:
        """A row for each `cluster`, with its `name`, number of `items`, `omega` and ordinal
        `alpha`.

        `weakening` has the items without which omega would be higher, and `cross_loading` those
        that load on another cluster too.
        """
        return reliability(self._estimate(), self.assignment)

    @property
    def scales(self) -> dict[str, list[str]]:
        """The items of each cluster that has two or more, under its name."""
        found = clusters_as_scales(self._estimate(), self.assignment).values()
        return {scale.name: [*scale.items] for scale in found}

    def score(self, table: Table) -> pd.DataFrame:
        """Score new rows on each cluster.

        Parameters
        ----------
        table : Table
            Rows with the same variables and levels, from `read`.

        Returns
        -------
        DataFrame
            A row for each row, and a column for each cluster.

        Examples
        --------
        >>> import halfseen as hs
        >>> data = hs.simulate("groups").data
        >>> hs.cluster(data, k=2).score(hs.read(data)).shape[1]
        2
        """
        return self._scorer(table)

    @cached_property
    def _scorer(self) -> Scorer:
        return scorer(self._estimate(), self.assignment)

    def _estimate(self) -> Estimate:
        if self.estimate is None:
            raise HalfseenError("This Partition has no estimate. Use one from `halfseen.cluster`.")
        return self.estimate
