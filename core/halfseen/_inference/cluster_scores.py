"""Each row's score on each cluster's component, from whichever members the row has.

With w the weights, z the row's normal scores and o its observed members, the score is the best
linear prediction of the component from t = w_o'z_o, which is t cov(component, t) / var(t). It is
the component itself in a complete row, and NaN in a row with no member.
"""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import ndtri

from halfseen._base.errors import HalfseenError, listing
from halfseen._base.names import canonical, places
from halfseen._data.estimate import Estimate
from halfseen._data.table import Table
from halfseen._inference.loadings import Loadings
from halfseen.linalg import square

_KNOTS = 1000  # at most, in the map from a column's values to its normal scores
_FITTED_ROWS = 20_000
_ALIGNMENTS = 8


class Scorer:
    """Learns the margins of the estimate's table, and then scores any rows like it."""

    def __init__(self, structure: Loadings) -> None:
        table = structure.estimate.table
        if table is None:
            raise HalfseenError("Scores need the rows that were clustered. Cluster the table.")
        self._columns = table.columns
        self._clusters = [_Cluster(structure, table, c) for c in range(len(structure.weights))]

    def __call__(self, table: Table) -> pd.DataFrame:
        given = {column.name: (j, column.levels) for j, column in enumerate(table.columns)}
        scores = np.empty((table.n, len(self._clusters)))
        for c, cluster in enumerate(self._clusters):
            needed = [self._columns[j] for j in cluster.members]
            odd = [v.name for v in needed if v.name not in given or given[v.name][1] != v.levels]
            if odd:
                raise HalfseenError(
                    f"The new rows need {listing(odd)}, with the levels of the clustered table."
                )
            scores[:, c] = cluster.score(table.values.T[[given[v.name][0] for v in needed]])
        frame = table.frame
        index = frame.index if frame is not None and len(frame) == table.n else None
        return pd.DataFrame(scores, index, [f"cluster_{c + 1}" for c in range(scores.shape[1])])


class _Cluster:
    """One cluster, with each nominal member's levels turned into the numbers that suit it best.

    Its arrays of data have a row for each member.
    """

    def __init__(self, structure: Loadings, table: Table, c: int) -> None:
        nodes, weights = structure.nodes, structure.weights[c]
        self.members = np.flatnonzero(structure.assignment == c + 1)
        own = nodes.blocks.columns(self.members)
        weighted = square(nodes.matrix, own) * np.outer(weights[own], weights[own])
        self._covariances = nodes.blocks.select(self.members).sums(weighted)
        values = table.values.T[self.members]
        self._margins = []
        for j, column in zip(self.members.tolist(), values, strict=True):
            part = weights[nodes.blocks[j]]
            seen = column[~np.isnan(column)]
            nominal = j in nodes.whiteners
            knots, z = _levels(seen, nodes.whiteners[j] @ part) if nominal else _normal(seen)
            self._margins.append((knots, z if nominal else z * part[0]))
        self._scale, self._shift = np.ones((len(values), 1)), np.zeros((len(values), 1))
        self._align(values[:, :: -(-table.n // _FITTED_ROWS)])

    def score(self, values: np.ndarray) -> np.ndarray:
        terms, seen = self._terms(values)
        return (terms * self._scale + seen * self._shift).sum(axis=0) * self._slopes(seen)

    def _terms(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each member's w z, which is 0 where it is missing, and whether it was seen."""
        terms = [np.interp(v, *margin) for v, margin in zip(values, self._margins, strict=True)]
        seen = ~np.isnan(values)
        return np.where(seen, terms, 0.0), seen.astype(float)

    def _slopes(self, seen: np.ndarray) -> np.ndarray:
        variances = np.einsum("jn,jn->n", self._covariances @ seen, seen)
        return self._covariances.sum(axis=1) @ seen / np.where(variances > 0, variances, np.nan)

    def _align(self, values: np.ndarray) -> None:
        """Undo selection. A member seen only in high-scoring rows has a mean above 0 there, and
        less spread: give it those that its regression on the component implies."""
        terms, seen = self._terms(values)
        if seen.all():
            return
        slopes = np.nan_to_num(self._slopes(seen))
        rows = seen.any(axis=0) / max(seen.any(axis=0).sum(), 1)
        shares = seen / np.maximum(seen.sum(axis=1, keepdims=True), 1)
        on_component = self._covariances.sum(axis=1)
        explained = on_component**2 / np.maximum(self._covariances.diagonal(), 1e-300)
        scale, shift = self._scale[:, 0], self._shift[:, 0]  # views, updated in place
        for _ in range(_ALIGNMENTS):
            scores = (scale @ terms + shift @ seen) * slopes
            scores -= scores @ rows
            scores /= max(np.sqrt(scores**2 @ rows), 1e-12)
            means = shares @ scores
            spreads = shares @ scores**2 - means**2
            shift[:] = on_component * means
            scale[:] = np.sqrt(np.maximum(1 + explained * (spreads - 1), 0))


def _normal(seen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Some of a column's values and the normal scores of their mid-ranks, standardised."""
    values, counts = np.unique(seen, return_counts=True)
    shares = counts / len(seen)
    z = ndtri(shares.cumsum() - shares / 2)
    z -= shares @ z
    z /= max(np.sqrt(shares @ z**2), 1e-12)
    keep = np.linspace(0, len(z) - 1, min(len(z), _KNOTS)).round().astype(int)
    return values[keep], z[keep]


def _levels(codes: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each level's code and its weighted sum of standardised indicators."""
    shares = np.bincount(codes.astype(int), minlength=len(weights) + 1) / len(codes)
    sums = np.append(0, weights / np.sqrt(np.maximum(shares * (1 - shares), 1e-12))[1:])
    return np.arange(len(sums), dtype=float), sums - shares @ sums


def scorer(estimate: Estimate, assignment: np.ndarray) -> Scorer:
    """The scorer of the clusters in `assignment`, the same for any column order."""
    ordered = replace(estimate, draws=None).select(canonical(estimate.names))
    return Scorer(Loadings(ordered, assignment[places(ordered.names, estimate.names)]))
