"""Checked dissimilarities and weights, and the entry points that both kinds of scaling share."""

from abc import abstractmethod
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pydantic import Field

from halfseen.plugin import MDS, Context, Embedding, HalfseenError


class Sources:
    """m matrices of p objects. `values` and `weights` have a column for each pair i < j, in row
    order; a missing dissimilarity has value and weight 0."""

    def __init__(self, dissimilarities: Any, weights: Any = None) -> None:
        first = dissimilarities[0] if _is_list(dissimilarities) else dissimilarities
        self._names = first.columns if isinstance(first, pd.DataFrame) else None
        stack = self._stack(dissimilarities, "dissimilarities")
        self.m, self.p = stack.shape[:2]
        self._upper = np.triu(np.ones((self.p, self.p), dtype=bool), 1)
        if np.any(np.abs(stack.diagonal(axis1=1, axis2=2)) > 1e-6 * np.nan_to_num(stack).max()):
            raise HalfseenError(
                "The dissimilarities have a diagonal that is not 0. If they are similarities or "
                "correlations, convert them first, for example to 1 - r^2."
            )
        values = self._pairs(stack, "dissimilarities")
        self.weights = (~np.isnan(values)).astype(float)
        self.values = np.nan_to_num(values)
        if weights is not None:
            given = self._stack(weights, "weights")
            if given.shape not in (stack.shape, (1, self.p, self.p)):
                raise HalfseenError(
                    f"The weights must be one or {self.m} matrices of {self.p} rows."
                )
            self.weights *= np.nan_to_num(self._pairs(given, "weights"))
        empty = np.flatnonzero(~(self.values * self.weights).any(axis=1))
        if len(empty):
            raise HalfseenError(
                f"Matrix {empty[0] + 1} has no dissimilarity above 0 with a weight above 0, so "
                "there is nothing to scale. Leave it out."
            )

    def square(self, pairs: np.ndarray) -> np.ndarray:
        """Symmetric matrices with a zero diagonal, from values for each pair."""
        half = np.zeros((*pairs.shape[:-1], self.p, self.p))
        half[np.broadcast_to(self._upper, half.shape)] = pairs.ravel()
        return half + half.swapaxes(-1, -2)

    def mean(self, values: np.ndarray) -> np.ndarray:
        """Each pair's weighted mean over the sources, or the overall mean if no source has it."""
        sums, totals = (values * self.weights).sum(axis=0), self.weights.sum(axis=0)
        overall = np.full(len(sums), sums.sum() / totals.sum())
        return np.divide(sums, totals, out=overall, where=totals > 0)

    def average(self) -> None:
        """Replace the sources by their mean."""
        self.values, self.m = self.mean(self.values)[None], 1
        self.weights = self.weights.mean(axis=0)[None]

    def _stack(self, given: Any, what: str) -> np.ndarray:
        try:
            listed = [self._by_name(m) for m in given] if _is_list(given) else self._by_name(given)
            stack = np.array(listed, dtype=float, ndmin=3)
        except (KeyError, TypeError, ValueError) as error:
            raise HalfseenError(
                f"The {what} must be matrices of numbers for the same objects: {error}."
            ) from None
        if stack.ndim != 3 or not len(stack) or not 2 <= stack.shape[1] == stack.shape[2]:
            raise HalfseenError(f"The {what} must be square, 2 x 2 or more, not {stack.shape[1:]}.")
        return stack

    def _by_name(self, matrix: Any) -> Any:
        if not isinstance(matrix, pd.DataFrame) or self._names is None:
            return matrix
        rows = matrix.index if set(matrix.index) == set(matrix.columns) else matrix.columns
        return matrix.set_axis(rows).loc[self._names, self._names]

    def _pairs(self, stack: np.ndarray, what: str) -> np.ndarray:
        """Either triangle may be NaN; where both are given they must agree."""
        upper = np.broadcast_to(self._upper, stack.shape)
        above, below = stack[upper], stack.swapaxes(1, 2)[upper]
        pairs = np.fmax(above, below)
        if np.isinf(pairs).any() or (pairs < 0).any():
            raise HalfseenError(f"The {what} must be finite and 0 or more. Mark a gap with NaN.")
        if (np.abs(above - below) > 1e-6 * np.fmax.reduce(pairs)).any():
            raise HalfseenError(f"The {what} are not symmetric. Average them with their transpose.")
        return pairs.reshape(len(stack), -1)


def _is_list(given: Any) -> bool:
    return isinstance(given, list | tuple) and len(given) > 0


class Scaling(MDS):
    """An MDS that also takes a user's own matrices."""

    dimensions: int = Field(2, ge=1, le=100, description="Dimensions of the map")

    def embed(self, sources: np.ndarray, context: Context) -> Embedding:
        return self.scale(Sources(sources), None, context)

    def fit(
        self,
        dissimilarities: ArrayLike,
        weights: ArrayLike | None = None,
        start: ArrayLike | None = None,
        seed: int = 0,
    ) -> Embedding:
        """Scale one square matrix or a list of them, in which NaN is missing.

        `weights` is one matrix for all or one for each, and `start` has a row for each object.
        Square DataFrames are matched by name; `start` and the result follow the first's columns.
        """
        return self.scale(Sources(dissimilarities, weights), start, Context(seed, quiet=False))

    @abstractmethod
    def scale(self, sources: Sources, start: Any, context: Context) -> Embedding:
        """Embed checked sources."""
