"""Completed copies of a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from halfseen._base.door import Displayable
from halfseen._base.errors import HalfseenError, refuse_unknown
from halfseen._base.notes import Note
from halfseen._data.table import Table
from halfseen._inference.completion import gaps, shifts
from halfseen._inference.completion.followers import Followers
from halfseen._inference.models.fitting import Analysis


@dataclass(frozen=True, eq=False)
class PooledModel:
    """A formula's pooled `coefficients`, the `tests` of its terms, and the `tipping` points of one
    coefficient, `term`. `errors` names the kind of standard errors."""

    formula: str
    family: str
    errors: str
    n: int
    coefficients: pd.DataFrame
    tests: pd.DataFrame
    term: str | None = None
    tipping: pd.DataFrame | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Imputation(Displayable):
    """Completed copies of a table, as `impute` returns them.

    Attributes
    ----------
    tables : list of DataFrame
        The m completed tables, in the input's own columns, labels and dtypes.
    table : Table
        The table with its gaps.
    completed : tuple of ndarray
        m arrays like `table.values`, with gaps only where a question did not apply.
    rows : ndarray or None
        From an imputer that deletes rows, the numbers of those that it kept.
    diagnostics : dict
        Plain JSON values that the method reports, for people.
    notes : tuple of Note
        What was guessed, left out or is in doubt.
    predict : callable or None
        From an imputer that can serve new rows, a picklable function. It takes an array laid out
        like the values that the imputer saw, and returns one with a best guess in each gap.
    gaps : DataFrame
        For each variable with imputed cells: how many were `imputed` or stay `blank`, the
        `difference` of their mean from the observed one in standard deviations, and the
        `predictors` whose observed values correlate most with having a gap.
    shift : dict
        The departure from missing at random that the gaps were filled under.
    model : PooledModel or None
        Where `impute` had a model: its `formula`, `family`, `coefficients`, `tests` and `tipping`.

    Examples
    --------
    >>> import halfseen as hs
    >>> filled = hs.impute(hs.simulate("survey").data)
    >>> filled.fit("systolic ~ age * bmi").index.tolist()
    ['Intercept', 'age', 'bmi', 'age:bmi']
    """

    table: Table
    completed: tuple[np.ndarray, ...]
    rows: np.ndarray | None = None
    diagnostics: dict[str, Any] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()
    predict: Callable[[np.ndarray], np.ndarray] | None = None
    shift: dict[str, float] = field(default_factory=dict)
    model: PooledModel | None = None

    @cached_property
    def tables(self) -> list[pd.DataFrame]:
        """The completed tables, in the input's own columns, labels and dtypes."""
        return [self.table.decode(values, self.rows) for values in self.completed]

    @cached_property
    def gaps(self) -> pd.DataFrame:
        """For each variable, how its imputed values differ and what predicts its gaps."""
        return gaps.summary(
            self.table, self.completed if self.rows is None else [self.table.values]
        )

    def fit(
        self, formula: str | None = None, family: str | None = None, *, level: float = 0.95
    ) -> pd.DataFrame:
        """Fit a regression to each table, under the table's design, and pool the results.

        Parameters
        ----------
        formula : str, optional
            Such as "y ~ x * z + I(x ** 2)". A name may go in backticks. By default the `model`.
        family : {"gaussian", "binomial", "poisson", "cox"}, optional
            By default "cox" for a censored outcome, "binomial" for one with two values, and else
            "gaussian". Coefficients are on the scale of the link.
        level : float, default 0.95
            The coverage of the intervals.

        Returns
        -------
        DataFrame
            A row for each coefficient, as from `pool`.
        """
        return self._analysis(formula, family).fits(self.completed).pooled(level)

    def test(self, formula: str | None = None, family: str | None = None) -> pd.DataFrame:
        """Test each term of a regression as a whole, such as all levels of a nominal variable.

        Parameters
        ----------
        formula, family : str, optional
            As in `fit`.

        Returns
        -------
        DataFrame
            A row for each term: `statistic` (an F), `df1`, `df2` and `p_value`.
        """
        analysis = self._analysis(formula, family)
        return analysis.fits(self.completed).tests(analysis.terms)

    def tipping_point(
        self, coefficient: str, formula: str | None = None, family: str | None = None, *,
        columns: Sequence[str] | None = None,
    ) -> pd.DataFrame:  # fmt: skip
        """Find how far the gaps would have to depart from missing at random to overturn a finding.

        Parameters
        ----------
        coefficient : str
            A row of `fit`. It is overturned when its 95% interval comes to include 0 or, if it
            does already, to exclude it.
        formula, family : str, optional
            As in `fit`.
        columns : list of str, optional
            Those to shift, one at a time. By default the model's variables that have gaps.

        Returns
        -------
        DataFrame
            For each `column` and `direction`, the least further `shift` in standard deviations,
            with the `estimate`, `lower` and `upper` there. Where 3 are not enough, `shift` is NaN
            and the figures are those at 3.
        """
        analysis, followers = self._analysis(formula, family), Followers(self.table)
        refuse_unknown("coefficient:", [coefficient], analysis.names)
        used = followers.parts([*analysis.formula.outcome, *analysis.formula.predictors])
        names = [columns] if isinstance(columns, str) else columns
        shifts.check_shift(
            followers.modelled, names := names or shifts.shiftable(followers.modelled, used)
        )

        def answer(tables: shifts.Tables) -> pd.Series:
            pooled = analysis.fits([*map(followers.completed, tables)]).pooled()
            return pooled.iloc[analysis.names.index(coefficient)]

        return shifts.tipping_points(followers.modelled, self.completed, names, answer)

    def long(self) -> pd.DataFrame:
        """Stack the table with its gaps and the completed ones, for R's `as.mids` and Stata.

        Returns
        -------
        DataFrame
            `.imp` is 0 for the table with its gaps, and then numbers the imputations. `.id` numbers
            the rows from 1. The table's own columns follow.
        """
        first, n = self.tables[0], self.table.n
        if self.rows is not None or {".imp", ".id"} & {*first.columns}:
            raise HalfseenError(
                "The long format needs an imputer that keeps every row, and a table with no column "
                "named '.imp' or '.id'."
            )
        stacked = pd.concat([first, *self.tables], ignore_index=True)
        names = self.table.names if self.table.frame is None else [*self.table.frame.columns]
        for name, cells in zip(self.table.names, self.table.values.T, strict=True):
            if np.isnan(cells).any():
                own = stacked.iloc[:, place := names.index(name)]
                own = own.convert_dtypes() if own.dtype.kind in "iub" else own
                stacked.isetitem(place, own.mask(np.pad(np.isnan(cells), (0, len(own) - n))).array)
        stacked.insert(0, ".id", np.arange(len(stacked)) % n + 1)
        stacked.insert(0, ".imp", np.arange(len(stacked)) // n)
        return stacked

    def _analysis(self, formula: str | None, family: str | None) -> Analysis:
        if formula is None:
            if self.model is None:
                raise HalfseenError('Give a formula, such as "y ~ x + z".')
            formula, family = self.model.formula, family or self.model.family
        return Analysis(self.table, formula, family, self.completed, self.rows)
