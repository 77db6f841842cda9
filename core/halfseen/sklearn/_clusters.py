"""Clusters of variables as a reduction of dimension."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import OneToOneFeatureMixin

from halfseen._api.jobs import cluster, correlate
from halfseen._inference.cluster_scores import scorer
from halfseen._kinds.method import Choice
from halfseen.sklearn._base import Transformer, as_input_errors


class VariableClusters(Transformer):
    """Replace each cluster of variables by its score, from whichever members a row has.

    A variable that belongs to no cluster stays, as its own score.

    Parameters
    ----------
    k : int, optional
        The number of clusters. By default it is chosen from the data.
    clustering, estimator : str, dict or method, optional
        As in `halfseen.cluster`.
    reading : dict, optional
        Keywords of `halfseen.read`.
    random_state : int, RandomState or None, default 0
        The seed.
    n_jobs : int, optional
        The number of threads. None means one, and -1 one for each core.

    Attributes
    ----------
    columns_ : tuple of Column
        The type of each modelled column.
    labels_ : ndarray
        The cluster of each input column: from 1, or 0 for none.
    partition_ : Partition
        The clusters, with their loadings and pictures.

    Examples
    --------
    >>> import halfseen as hs
    >>> from halfseen.sklearn import VariableClusters
    >>> data = hs.simulate("groups").data
    >>> VariableClusters(k=2).fit(data).get_feature_names_out()[:2].tolist()
    ['cluster_1', 'cluster_2']
    """

    def __init__(
        self,
        k: int | None = None,
        *,
        clustering: Choice = None,
        estimator: Choice = None,
        reading: Mapping[str, object] | None = None,
        random_state: int | np.random.RandomState | None = 0,
        n_jobs: int | None = None,
    ) -> None:
        self.k = k
        self.clustering = clustering
        self.estimator = estimator
        self.reading = reading
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Find the clusters.

        Parameters
        ----------
        X : array-like or DataFrame
            The training rows. Gaps are allowed.
        y : object
            Ignored.

        Returns
        -------
        self
            The fitted transformer.
        """
        frame, running = self._frame(X, fitting=True), self._running()
        with as_input_errors():
            estimate = correlate(self._read(frame), estimator=self.estimator, **running)
            found = cluster(estimate, k=self.k, clustering=self.clustering, **running)
        labels = found.labels.copy()
        alone = labels.index[labels == 0]
        labels[alone] = found.k + 1 + np.arange(len(alone))
        self._scorer = scorer(estimate, labels.to_numpy())
        self._alone = frame.columns.get_indexer(alone)
        self.labels_ = found.labels.reindex(frame.columns, fill_value=0).to_numpy()
        self.partition_ = replace(found, scores=None, estimate=replace(estimate, table=None))
        return self

    def transform(self, X: ArrayLike) -> np.ndarray:
        """Score rows on each cluster.

        Parameters
        ----------
        X : array-like or DataFrame
            Rows with the columns that `fit` saw.

        Returns
        -------
        ndarray
            A column for each score. A row with no member of a cluster gets the mean score, 0.
        """
        table, _ = self._coded(self._frame(X, fitting=False), self.columns_)
        return self._scorer(table).fillna(0.0).to_numpy(copy=True)

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> np.ndarray:
        """Name the columns that `transform` returns.

        Parameters
        ----------
        input_features : array-like of str, optional
            The input's names. By default those that `fit` saw.

        Returns
        -------
        ndarray of str
            cluster_1, cluster_2 and so on, and then the variables that belong to none.
        """
        names = OneToOneFeatureMixin.get_feature_names_out(self, input_features)
        clusters = [f"cluster_{c + 1}" for c in range(self.partition_.k)]
        return np.array([*clusters, *names[self._alone]], dtype=object)
