"""One regression on each completed table, under the table's design."""

from collections.abc import Sequence
from typing import cast, get_args

import numpy as np
import pandas as pd

from halfseen._base.errors import HalfseenError, listing, refuse_unknown
from halfseen._data.table import Table
from halfseen._inference.cox import cox
from halfseen._inference.models.frames import formula_for, frame_of
from halfseen._inference.regression import Family, Fit, fit, independent, inverse_products, quietly
from halfseen._inference.rubin import Fits


class Analysis:
    """A formula, set up on the `completed` tables, which have the table's `rows` if not all.

    `terms` has each term's coefficients. Rows with a question that did not apply are left out.
    """

    def __init__(
        self, table: Table, text: str, family: str | None, completed: Sequence[np.ndarray],
        rows: np.ndarray | None = None,
    ) -> None:  # fmt: skip
        self._table, self._rows, self._design = table, rows, table.design
        self.formula = formula = formula_for(table, text)
        self._used = [*dict.fromkeys((*formula.outcome, *formula.predictors))]
        for name in (name for name in formula.predictors if name in table.design.censored):
            raise HalfseenError(f"{name!r} is censored, so it can only be a model's outcome.")
        frames = [self._frame(values) for values in completed]
        first = frames[0]
        if holed := [n for n in self._used if n not in table.names and table.frame[n].isna().any()]:  # type: ignore[index]
            raise HalfseenError(
                f"{listing(holed)} was left out of the imputation, and still has gaps. Put it back "
                "with keep (--keep), or take it out of the formula."
            )
        if not len(first):
            raise HalfseenError(f"No row was asked all of {listing(self._used)}.")
        known = pd.concat([first, *map(_extremes, frames[1:])], ignore_index=True)
        self._levels = {
            name: cells.cat.remove_unused_categories().cat.categories
            for name, cells in known.items()
            if isinstance(cells.dtype, pd.CategoricalDtype) and name in formula.predictors
        }
        self._spec = formula.spec(self._with_levels(known))
        self.family = self._family(family, formula.response(first))
        self._kept = [
            k
            for k, name in enumerate(self._spec.column_names)
            if name != "Intercept" or self.family != "cox"
        ]
        shown = [*map(formula.shown, self._spec.column_names)]
        self.names, self.n = [shown[k] for k in self._kept], len(first)
        self.terms = {
            formula.shown(str(term)): [shown[k] for k in places]
            for term, places in self._spec.term_indices.items()
            if str(term) != "1" and places
        }

    @property
    def errors(self) -> str:
        """The kind of standard errors, in words."""
        if self._design.sampled or self._design.nested:
            return "design-based" if self._design.sampled else "cluster-robust"
        return "sandwich" if self.family == "cox" else "model-based"

    def fits(self, completed: Sequence[np.ndarray]) -> Fits:
        each = []
        for number, values in enumerate(completed, 1):
            try:
                with quietly():
                    each.append(self._fit(self._frame(values)))
            except (HalfseenError, ValueError) as error:
                raise HalfseenError(
                    f"The model {self.formula.text!r} fails on imputation {number} of "
                    f"{len(completed)}: {str(error).rstrip('.')}."
                ) from None
        estimates, covariances, df = zip(*each, strict=True)
        return Fits(pd.DataFrame(estimates, columns=self.names), np.array(covariances), min(df))

    def _frame(self, values: np.ndarray) -> pd.DataFrame:
        return frame_of(self._table, self._used, values, self._rows).dropna()

    def _with_levels(self, frame: pd.DataFrame) -> pd.DataFrame:
        kept = {name: frame[name].cat.set_categories(own) for name, own in self._levels.items()}
        return pd.DataFrame(dict(frame.items()) | kept)

    def _family(self, given: str | None, response: np.ndarray) -> Family:
        censored = [name for name in self.formula.outcome if name in self._design.censored]
        usual = "cox" if censored else "binomial" if len(np.unique(response)) == 2 else "gaussian"
        refuse_unknown("family:", [given := usual if given is None else given], get_args(Family))
        if censored and (given != "cox" or not self.formula.simple):
            raise HalfseenError(
                f"{censored[0]!r} is censored, so it needs the family 'cox', and the left of the "
                "formula to itself."
            )
        if given == "cox" and not censored:
            raise HalfseenError("The family 'cox' needs a censored outcome. Name it in censored.")
        return cast(Family, given)

    def _fit(self, frame: pd.DataFrame) -> tuple[np.ndarray, np.ndarray, int]:
        rows, places = self._design.rows, frame.index.to_numpy()
        y = self.formula.response(frame)
        matrix = self.formula.matrix(self._spec, self._with_levels(frame))[:, self._kept]
        back = np.eye(len(self.names))  # from the coefficients of centred columns, which round less
        if self.names[:1] == ["Intercept"] and np.isfinite(matrix).all():
            back[0, 1:] = -matrix[:, 1:].mean(axis=0)
            matrix = matrix @ back
        y = self._checked(y, matrix)
        weights = rows.scaled[places] if rows and self._design.sampled else None
        if rows and self.family == "cox":
            ended = rows.events[self.formula.outcome[0]][places]
            found = cox(y, ended, matrix, rows.scaled[places])
        else:
            found = fit(self.family, y, matrix, weights)
        linear, df = matrix @ found.coefficients, len(y) - len(self.names)
        if not np.isfinite(linear).all():
            raise HalfseenError("it has no finite fit. Use fewer terms, or merge rare levels")
        if self.family == "binomial" and linear[y == 1].min() > linear[y == 0].max():
            raise HalfseenError("the predictors separate the outcome's two values without error")
        if rows is None or self.errors in ("model-based", "sandwich"):
            covariance = _covariance(found, y, matrix, df)
        else:
            influence = np.zeros((self._table.n, len(self.names)))
            influence[places] = found.influence
            covariance, df = rows.covariance(influence), max(min(rows.freedom, df), 1)
        return back @ found.coefficients, back @ covariance @ back.T, df

    def _checked(self, y: np.ndarray, matrix: np.ndarray) -> np.ndarray:
        """The response as the family takes it."""
        names, finite = np.array(self.names), np.isfinite(np.c_[matrix, y]).all(axis=0)
        if not finite.all():
            culprits = np.append(names, self.formula.outcome[0])[~finite]
            raise HalfseenError(
                f"{listing(culprits)} has no finite value in some rows, as for log(0)"
            )
        if not 0 < len(names) < len(y):
            raise HalfseenError(f"{len(y)} rows cannot give {len(names)} coefficients")
        based = np.c_[matrix, np.ones((len(y), int(self.family == "cox")))]
        if len(independent(based)) < based.shape[1]:
            ranks = [
                len(independent(np.roll(based, self.family == "cox", 1)[:, : k + 1]))
                for k in range(based.shape[1])
            ]
            repeated = names[np.diff([0, *ranks])[-len(names) :] == 0]
            raise HalfseenError(
                f"{listing(repeated)} has no rows or follows from the terms before it. Remove it, "
                "or merge levels"
            )
        if self.family == "poisson" and y.min() < 0:
            raise HalfseenError("the family 'poisson' needs an outcome that is never negative")
        if self.family == "binomial" and len(np.unique(y)) != 2:
            raise HalfseenError("the family 'binomial' needs an outcome with two values")
        return (y == y.max()).astype(float) if self.family == "binomial" else y


def _covariance(found: Fit, y: np.ndarray, matrix: np.ndarray, df: int) -> np.ndarray:
    if found.family == "cox":
        return np.asarray(found.influence.T @ found.influence)
    mean, slope = found.predict(matrix)
    dispersion = ((y - mean) ** 2).sum() / df if found.family == "gaussian" else 1.0
    return np.asarray(dispersion * inverse_products(matrix, slope))


def _extremes(frame: pd.DataFrame) -> pd.DataFrame:
    """The rows that a spline's range must cover."""
    numbers = frame.select_dtypes("number")
    return frame.loc[[*numbers.idxmin(), *numbers.idxmax()]] if len(frame) else frame
