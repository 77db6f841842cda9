"""Chained partial least squares regressions (Wold, Sjostrom and Eriksson, 2001).

Each incomplete column y is regressed on the other variables X, as they are filled so far. A
component is the score t = X X'r of the residual r, made orthogonal to the earlier ones:

    r <- r - t (t'r) / (t't)

Cross-validation chooses how many to use; with all of them, the fit is that of least squares.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

import numpy as np
from pydantic import Field

from halfseen.plugin import Context, Imputation, Imputer, Note, Table
from halfseen_builtins.engines.normal.scale import Scale
from halfseen_builtins.engines.pls import Folds, cross_validate, path

_FOLDS = 5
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
        fitter = _Fitter(table, self.components, context)
        model, holed = fitter.model, fitter.gaps.any(axis=0)
        changes, step = [np.inf], 1.0
        with context.progress("PLS regressions") as advance:
            while len(changes) <= self.rounds and changes[-1] >= self.tolerance:
                fitter.refit(np.flatnonzero(holed), len(changes) <= _CHOOSING_ROUNDS, advance)
                changes.append(model.fill(fitter.rows, fitter.gaps, step))
                step /= 2 if changes[-1] > changes[-2] else 1  # the rounds overshoot each other
            fitter.refit(np.flatnonzero(~holed)[1:], True, advance)  # new rows may lack these
        counts = dict(zip(table.names, fitter.counts[1 + table.blocks.first].tolist(), strict=True))
        diagnostics = {"changes": changes[1:], "components": counts}
        message = (
            f"The PLS regressions had not settled after {self.rounds} rounds: filled cells still "
            f"moved by {changes[-1]:.2g} standard deviations. Raise `rounds`, or use 'copula'."
        )
        notes = (Note("not-converged", message),) if changes[-1] > 10 * self.tolerance else ()
        completed = (model.scale.fill(table.values, fitter.rows),)
        return Imputation(table, completed, None, diagnostics, notes, model)


class _Fitter:
    """The rows (1, x) as they are filled so far, and the `model` of each column on the others."""

    def __init__(self, table: Table, components: int | None, context: Context) -> None:
        scale = Scale.of(table)
        self.rows = scale.rows(table.values)
        self.gaps, width = np.isnan(self.rows), self.rows.shape[1]
        self.rows[self.gaps] = 0
        limit = _REACH * np.abs(self.rows).max(axis=0)
        self.model = _Regressions(scale, np.zeros((width, width)), limit)
        self.counts, self._given = np.full(width, components or 0), components is not None
        self._owner = np.r_[-1, table.blocks.owners]
        self._fold, self._context = context.rng().permutation(table.n) % _FOLDS, context

    def refit(self, columns: np.ndarray, choose: bool, advance: Callable[[], None]) -> None:
        choose = choose and not self._given
        folds = Folds(self.rows, self._fold * choose)

        def one(c: int) -> None:
            (x, fold), usable = folds.without(self.gaps[:, c]), self._owner != self._owner[c]
            if choose:
                self.counts[c] = cross_validate(x, c, usable, fold)
            for weights, _ in islice(path(x, c, usable, np.ones(len(x))), self.counts[c] + 1):
                self.model.weights[c] = weights
            advance()

        self._context.map(one, columns)


@dataclass(frozen=True)
class _Regressions:
    """`weights[c]` predicts column c of the rows (1, x). `limit` stops a runaway chain."""

    scale: Scale
    weights: np.ndarray
    limit: np.ndarray

    def fill(self, rows: np.ndarray, gaps: np.ndarray, step: float = 1) -> float:
        """Move each column's gaps a `step` of the way to their predictions, and return the root
        mean square of the whole way."""
        moved = 0.0
        for c in np.flatnonzero(gaps.any(axis=0)):
            own = np.flatnonzero(gaps[:, c])
            found = (rows[own] @ self.weights[c]).clip(-self.limit[c], self.limit[c])
            way = found - rows[own, c]
            rows[own, c] += step * way
            moved += way @ way
        return float(np.sqrt(moved / max(1, gaps.sum())))

    def __call__(self, values: np.ndarray) -> np.ndarray:
        rows = self.scale.rows(values)
        gaps = np.isnan(rows)
        rows[gaps] = 0
        for _ in range(_PREDICTING_PASSES):
            self.fill(rows, gaps)
        return self.scale.fill(values, rows)
