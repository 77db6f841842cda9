"""From the model's numbers back to a frame's own labels and dtypes."""

import numpy as np
import pandas as pd

from halfseen._data.column import Column

_MOST_DECIMALS = 6


def decimals(observed: np.ndarray) -> int | None:
    """The decimals to which a column's values are rounded, if they are."""
    exact = (d for d in range(_MOST_DECIMALS + 1) if (observed.round(d) == observed).all())
    return next(exact, None)


def labels_of(column: Column, values: np.ndarray) -> np.ndarray:
    if not column.levels:
        return values
    codes = np.rint(values).clip(0, len(column.levels) - 1)
    labels = np.fromiter([*column.levels, np.nan], dtype=object)
    return labels[np.nan_to_num(codes, nan=-1).astype(int)]


def filled(cells: pd.Series, gaps: np.ndarray, labels: np.ndarray, from_file: bool) -> pd.Series:
    fills = labels[gaps]
    if cells.dtype.kind in "iu" and fills.dtype.kind == "f":
        limits = np.iinfo(getattr(cells.dtype, "numpy_dtype", cells.dtype))
        fills = np.rint(fills).clip(limits.min, limits.max)
    if cells.dtype.kind in "Mm":  # in the model they are days, since 1970 if dates
        fills = pd.to_timedelta(fills, unit="D").round("s")
        if cells.dtype.kind == "M":
            fills = (pd.Timestamp(0, tz="UTC") + fills).tz_convert(cells.dt.tz)
    if isinstance(cells.dtype, pd.CategoricalDtype):
        own = {str(category): category for category in cells.cat.categories}
        fills = np.fromiter((own.get(str(fill), fill) for fill in fills), dtype=object)
        cells = cells.cat.add_categories(pd.Index(fills).dropna().difference(cells.cat.categories))
    array = cells.array.copy()
    array[gaps] = pd.array(fills, dtype=cells.dtype)
    whole = pd.Series(array, index=cells.index, dtype=cells.dtype)
    if from_file and cells.dtype.kind == "f" and ((whole % 1 == 0) & (whole.abs() < 2**53)).all():
        return whole.astype(np.int64)  # only its gaps had made floats of the file's integers
    return whole
