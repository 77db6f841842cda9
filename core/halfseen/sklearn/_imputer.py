"""Any imputer that can serve new rows, as a transformer."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import OneToOneFeatureMixin

from halfseen._api.jobs import impute
from halfseen._base.errors import HalfseenError
from halfseen._base.names import canonical
from halfseen._kinds.method import Choice
from halfseen._reading.options import ReadOptions
from halfseen._registry import method
from halfseen.sklearn._base import Transformer, as_input_errors

_FEW = 12  # labels in a column that is surely a variable


class Imputer(OneToOneFeatureMixin, Transformer):
    """Fill each gap with its best guess under a model that was fitted once.

    A row's result has no noise, and depends on no other new row.

    Parameters
    ----------
    imputer : str, dict or method, optional
        As in `halfseen.impute`. It must be able to serve new rows.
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
    diagnostics_ : dict
        What the imputer reports of its fit.

    Examples
    --------
    >>> import halfseen as hs
    >>> from halfseen.sklearn import Imputer
    >>> data = hs.ampute(hs.simulate("causal", p=4, n=200).complete, "mcar", rate=0.1)
    >>> filled = Imputer().fit(data[:150]).transform(data[150:])
    >>> filled.shape, bool((filled == filled).all())
    ((50, 4), True)
    """

    def __init__(
        self,
        imputer: Choice = None,
        *,
        reading: Mapping[str, object] | None = None,
        random_state: int | np.random.RandomState | None = 0,
        n_jobs: int | None = None,
    ) -> None:
        self.imputer = imputer
        self.reading = reading
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Fit the imputer's model.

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
        frame = self._frame(X, fitting=True)
        numbers = frame.select_dtypes("number")
        counts = frame.nunique()  # screening would leave copies and totals out, and unfilled
        varying = counts.index[(counts > 1) & (counts.index.isin(numbers) | (counts <= _FEW))]
        with as_input_errors():
            dropped = ReadOptions(**(self.reading or {})).drop
            table = self._read(frame, keep=[name for name in varying if name not in dropped])
            chosen, table = method("imputer", self.imputer), table.select(canonical(table.names))
            found = impute(table, imputer=chosen, **self._running())
            if found.predict is None:
                raise HalfseenError(f"The {chosen.label()} cannot fill new rows. Use the default.")
        self._predict, self._order = found.predict, table.columns
        self.diagnostics_ = found.diagnostics
        rest = {name: frame[name].dropna().unique() for name in table.left_out if name in frame}
        self._constants = {
            name: seen[0] if len(seen) else 0
            for name, seen in rest.items()
            if name not in dropped and (len(seen) == 1 or (not len(seen) and name in numbers))
        }
        return self

    def transform(self, X: ArrayLike) -> np.ndarray | pd.DataFrame:
        """Fill the gaps of some rows.

        Parameters
        ----------
        X : array-like or DataFrame
            Rows with the columns that `fit` saw.

        Returns
        -------
        ndarray or DataFrame
            An array of floats or, where `X` has labels, a DataFrame with the dtypes of `X`.
        """
        frame = self._frame(X, fitting=False)
        table, gaps = self._coded(frame, self._order)
        values = self._predict(table.values)
        labelled = {c.name for c in self._order if not all(map(_is_number, c.levels))}
        frame = frame.astype({name: object for name in labelled if frame[name].dtype.kind == "f"})
        filled = replace(table, values=np.where(gaps, np.nan, 0), frame=frame).decode(values)
        filled = filled.fillna(self._constants)
        if all(dtype.kind in "fiu" for dtype in filled.dtypes):
            return filled.to_numpy(float, na_value=np.nan)
        return filled.set_axis(self.get_feature_names_out(), axis=1)


def _is_number(level: Any) -> bool:
    return isinstance(level, int | float) and not isinstance(level, bool)
