"""Chained partial least squares regressions (Wold, Sjostrom and Eriksson, 2001).

Each incomplete column y is regressed on the other variables X, as they are filled so far. A
component is the score t = X X'r of the residual r, made orthogonal to the earlier ones:

    r <- r - t (t'r) / (t't)

Cross-validation chooses how many to use; with all of them, the fit is that of least squares.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from pydantic import Field
from scipy.linalg import lapack

from halfseen.plugin import Context, Imputation, Imputer, Table
from halfseen_builtins.estimators.normal.scale import Scale

_FOLDS = 5
_PATIENCE = 3  # components without a better fit, after which cross-validation stops
_CHOOSING_ROUNDS = 2  # later rounds keep the numbers of components, so that they can settle
_PREDICTING_PASSES = 20
_REACH = 4  # a filled cell lies at most this many times as far out as any observed one


class PLS(Imputer):
    """Single imputation by chained partial least squares regressions."""

    name = "pls"
    citation = (
        "Wold, S., Sjöström, M. and Eriksson, L. (2001). PLS-regression: a basic tool of "
        "chemometrics. Chemometrics and Intelligent Laboratory Systems, 58, 109-130."
    )
    takes_nominal = True

    components: int | None = Field(
        None, ge=1, description="Components of each regression; by default, by cross-validation"
    )
    rounds: int = Field(20, ge=1, description="The most rounds of refitting")
    tolerance: float = Field(
        0.005, gt=0, description="Stop when the filled cells move by less, in standard deviations"
    )

    def impute(self, table: Table, context: Context) -> Imputation:
        scale = Scale.of(table)
        rows = scale.rows(table.values)
        gaps, width = np.isnan(rows), rows.shape[1]
        rows[gaps] = 0
        model = _Regressions(scale, np.zeros((width, width)), _REACH * np.abs(rows).max(axis=0))
        owner = np.repeat(np.arange(-1, len(table.names)), np.r_[1, np.diff(table.starts)])
        fold = context.rng().permutation(table.n) % _FOLDS
        counts = np.full(width, self.components or 0)

        def refit(columns: np.ndarray, early: bool, advance: Callable[[], None]) -> None:
            choosing = early and self.components is None
            folds = _Folds(rows, fold * choosing)

            def one(c: int) -> None:
                (x, labels), usable = folds.without(gaps[:, c]), owner != owner[c]
                if choosing:
                    counts[c] = _cross_validate(x, c, usable, labels)
                for weights, _ in islice(_path(x, c, usable, np.ones(len(x))), counts[c] + 1):
                    model.weights[c] = weights
                advance()

            context.map(one, columns)

        with context.progress("PLS regressions") as advance:
            for number in range(self.rounds):
                refit(np.flatnonzero(gaps.any(axis=0)), number < _CHOOSING_ROUNDS, advance)
                if (change := model.fill(rows, gaps)) < self.tolerance:
                    break
            refit(np.flatnonzero(~gaps.any(axis=0))[1:], True, advance)  # new rows may lack these
        components = dict(zip(table.names, counts[1 + table.starts[:-1]].tolist(), strict=True))
        diagnostics = {"rounds": number + 1, "last_change": change, "components": components}
        return Imputation(table, (scale.fill(table.values, rows),), None, diagnostics, (), model)


@dataclass(frozen=True)
class _Regressions:
    """`weights[c]` predicts column c of the rows (1, x). `limit` stops a runaway chain."""

    scale: Scale
    weights: np.ndarray
    limit: np.ndarray

    def fill(self, rows: np.ndarray, gaps: np.ndarray) -> float:
        """Predict the gaps of each column in turn; return the root mean square of their change."""
        moved = 0.0
        for c in np.flatnonzero(gaps.any(axis=0)):
            own = np.flatnonzero(gaps[:, c])
            found = (rows[own] @ self.weights[c]).clip(-self.limit[c], self.limit[c])
            moved += np.square(found - rows[own, c]).sum()
            rows[own, c] = found
        return float(np.sqrt(moved / max(1, gaps.sum())))

    def __call__(self, values: np.ndarray) -> np.ndarray:
        rows = self.scale.rows(values)
        gaps = np.isnan(rows)
        rows[gaps] = 0
        for _ in range(_PREDICTING_PASSES):
            self.fill(rows, gaps)
        return self.scale.fill(values, rows)


class _Folds:
    """PLS needs only cross-products, so a tall fold is replaced by their Cholesky factor."""

    def __init__(self, rows: np.ndarray, fold: np.ndarray) -> None:
        self._rows = rows
        self._members = [np.flatnonzero(fold == f) for f in range(fold.max() + 1)]
        self._products = [part.T @ part for part in map(rows.__getitem__, self._members)]

    def without(self, gaps: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Rows with the cross-products of those that are not `gaps`, and the fold of each."""
        parts = []
        for members, products in zip(self._members, self._products, strict=True):
            lacking = gaps[members]
            if len(members) - lacking.sum() <= 2 * len(products):
                parts.append(self._rows[members[~lacking]])
                continue
            left_out = self._rows[members[lacking]]
            factor, pivots, rank, _ = lapack.dpstrf(products - left_out.T @ left_out)
            parts.append(np.triu(factor[:rank])[:, np.argsort(pivots)])
        return np.concatenate(parts), np.repeat(np.arange(len(parts)), [len(p) for p in parts])


def _path(
    x: np.ndarray, target: int, usable: np.ndarray, train: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The weights and every row's residual: for the constant alone, then after each component.

    It fits the rows where `train` is 1, on the `usable` columns.
    """
    residual, weights = x[:, target], np.zeros(x.shape[1])
    direction = np.eye(1, x.shape[1])[0]
    directions, scores = np.empty((0, x.shape[1])), np.empty((0, len(x)))
    negligible = 1e-20 * (residual @ residual)
    for _ in range(usable.sum()):
        score = x @ direction
        overlap = scores @ (score * train)
        score, direction = score - overlap @ scores, direction - overlap @ directions
        if (size := score @ (score * train)) <= negligible:
            return
        score, direction = score / np.sqrt(size), direction / np.sqrt(size)
        scores, directions = np.vstack((scores, score)), np.vstack((directions, direction))
        slope = score @ (residual * train)
        residual, weights = residual - slope * score, weights + slope * direction
        yield weights, residual
        direction = (residual * train) @ x * usable


def _cross_validate(x: np.ndarray, target: int, usable: np.ndarray, fold: np.ndarray) -> int:
    """The number of components with the least squared error on held-out rows."""
    held = [fold == f for f in np.unique(fold)]
    errors: list[float] = []
    for fits in zip(*(_path(x, target, usable, 1.0 - out) for out in held), strict=False):
        errors.append(sum(r @ (r * out) for (_, r), out in zip(fits, held, strict=True)))
        if len(errors) - np.argmin(errors) > _PATIENCE:
            break
    return int(np.argmin(errors)) if errors else 0
