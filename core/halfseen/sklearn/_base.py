"""What the transformers share: scikit-learn's conventions, and new rows in the fitted coding."""

from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted, check_random_state, validate_data

from halfseen._base.errors import HalfseenError
from halfseen._data.column import Column
from halfseen._data.table import Table
from halfseen._reading import read_table
from halfseen._reading.cells import MISSING, fold, number, tidy
from halfseen._reading.limits import MIN_ROWS
from halfseen._reading.options import ReadOptions


class InputError(HalfseenError, ValueError):
    """A HalfseenError that scikit-learn's tools know as bad input."""


@contextmanager
def as_input_errors() -> Iterator[None]:
    try:
        yield
    except HalfseenError as error:
        raise InputError(str(error)) from None


class Transformer(TransformerMixin, BaseEstimator):
    """Subclasses have the parameters `reading`, `random_state` and `n_jobs`."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _frame(self, X: Any, fitting: bool) -> pd.DataFrame:
        """`X`, checked, with the column names that halfseen's tables have."""
        if not fitting:
            check_is_fitted(self)
        if isinstance(X, pd.DataFrame):
            validate_data(self, X, reset=fitting, skip_check_array=True)
        else:
            least = {"ensure_min_samples": MIN_ROWS, "ensure_min_features": 2} if fitting else {}
            checks = {"dtype": float, "ensure_all_finite": "allow-nan", **least}
            X = pd.DataFrame(validate_data(self, X, reset=fitting, **checks))
        names = getattr(self, "feature_names_in_", [f"x{j}" for j in range(X.shape[1])])
        return X.set_axis([tidy(name) for name in names], axis=1)

    def _read(self, frame: pd.DataFrame, **defaults: Any) -> Table:
        options = {"independent": True, **defaults, **(self.reading or {})}
        table = read_table(frame, options)
        if table.design:
            raise HalfseenError(
                f"A transformer takes each row on its own, so it cannot honour a design "
                f"({', '.join(table.design.parts)}). Use `halfseen.impute` or `halfseen.cluster`."
            )
        self.columns_, self._options = table.columns, ReadOptions(**options)
        return table

    def _running(self) -> dict[str, Any]:
        """The `seed` and `jobs` that `random_state` and `n_jobs` mean."""
        seed = self.random_state
        if not isinstance(seed, Integral):
            seed = check_random_state(seed).randint(2**31 - 1)
        return {"seed": int(seed), "jobs": self.n_jobs or 1}

    def _coded(self, frame: pd.DataFrame, columns: tuple[Column, ...]) -> tuple[Table, np.ndarray]:
        """The rows as a Table of `columns`, and its gaps. A new label is NaN too, but no gap."""
        with as_input_errors():
            coded = [_code(frame[c.name], c, self._options.codes("na", c.name)) for c in columns]
        values, gaps = (np.array(part).T for part in zip(*coded, strict=True))
        return Table(values, columns, frame), gaps


def _code(cells: pd.Series, column: Column, na: list[Any]) -> tuple[np.ndarray, np.ndarray]:
    if cells.dtype.kind in "fiub" and not column.levels:
        values = cells.to_numpy(float, na_value=np.nan)
        gaps = np.isnan(values) | np.isin(values, [number(code) for code in na])
    else:
        codes, labels = pd.factorize(cells)
        known = {fold(level): code for code, level in enumerate(column.levels)}
        meanings = [known.get(fold(label), np.nan) if known else number(label) for label in labels]
        declared = {fold(code) for code in na}
        missing = [
            fold(label) in declared or (tidy(label) in MISSING and np.isnan(meaning))
            for label, meaning in zip(labels, meanings, strict=True)
        ]
        values, gaps = np.array([*meanings, np.nan])[codes], np.array([*missing, True])[codes]
    if not column.levels and (odd := ~gaps & ~np.isfinite(values)).any():
        raise HalfseenError(
            f"Column {column.name!r} holds {cells[odd].tolist()[0]!r}, where it was fitted on "
            "finite numbers. Correct the cell, or make it NaN."
        )
    return np.where(gaps, np.nan, values), gaps
