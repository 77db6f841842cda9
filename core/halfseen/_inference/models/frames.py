"""A table's columns as a formula takes them: numbers, or categories in the order of their
levels."""

from collections.abc import Iterable
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from halfseen._base.errors import HalfseenError
from halfseen._data.table import Table
from halfseen._inference.models.formula import ModelFormula

_MOST_LEVELS = 50


def formula_for(table: Table, text: str) -> ModelFormula:
    others = () if table.frame is None else table.frame.columns
    return ModelFormula(text, [*dict.fromkeys([*table.names, *others])])


def frame_of(
    table: Table, names: Iterable[str], values: np.ndarray, rows: np.ndarray | None = None
) -> pd.DataFrame:
    """`values` are coded like the table's. A column outside the model is taken from those
    `rows`."""
    columns: dict[str, object] = {}
    for name in names:
        if name not in table.names:
            assert table.frame is not None
            own = _outside(table.frame[name], name in table.design.columns - {table.design.time})
            columns[name] = own if rows is None else own[rows]
            continue
        column, cells_ = table.columns[j := table.names.index(name)], values[:, j]
        codes = np.nan_to_num(np.rint(cells_).clip(0, len(column.levels) - 1), nan=-1).astype(int)
        if not column.levels:
            columns[name] = cells_
        elif column.kind != "nominal" and all(isinstance(level, Real) for level in column.levels):
            columns[name] = np.array([*column.levels, np.nan], float)[codes]
        else:
            levels = pd.Index(column.levels, dtype=object)
            columns[name] = pd.Categorical.from_codes(codes, levels, column.kind != "nominal")
    return pd.DataFrame(columns)


def _outside(cells: pd.Series, labels: bool) -> Any:
    """A date counts in days from the first."""
    if cells.dtype.kind in "Mm":
        return ((cells - cells.min()) / pd.Timedelta(days=1)).array
    if cells.dtype.kind in "fiub":
        return cells.astype(float).array
    if cells.nunique() > _MOST_LEVELS and not labels:
        raise HalfseenError(
            f"{cells.name!r} holds {cells.nunique():,} different texts, too many for a formula. If "
            "they are dates or numbers, put the column back with keep (--keep)."
        )
    return cells.astype("category").array
