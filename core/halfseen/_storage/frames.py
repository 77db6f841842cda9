"""A DataFrame as lists and plain arrays, with its labels, index and dtypes."""

from typing import Any

import numpy as np
import pandas as pd


def take_apart(frame: pd.DataFrame) -> dict[str, Any]:
    return {
        "index": frame.index,
        "labels": frame.columns,
        "columns": [_from_column(column) for _, column in frame.items()],
    }


def put_together(parts: dict[str, Any]) -> pd.DataFrame:
    frame = pd.DataFrame(dict(enumerate(map(_to_column, parts["columns"]))))
    return frame.set_axis(parts["index"]).set_axis(parts["labels"], axis=1)


def from_index(index: pd.Index) -> dict[str, Any]:
    levels = [_from_column(index.get_level_values(k)) for k in range(index.nlevels)]
    return {"names": list(index.names), "levels": levels}


def to_index(parts: dict[str, Any]) -> pd.Index:
    levels, names = [_to_column(level) for level in parts["levels"]], parts["names"]
    if len(levels) > 1:
        return pd.MultiIndex.from_arrays(levels, names=names)
    return pd.Index(levels[0], name=names[0])


def _from_column(column: pd.Series | pd.Index) -> dict[str, Any]:
    dtype = column.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        levels = _from_column(dtype.categories)
        return {"codes": column.array.codes, "levels": levels, "ordered": dtype.ordered}
    plain = isinstance(dtype, np.dtype) and dtype.kind != "O"
    return {"dtype": str(dtype), "values": column.to_numpy() if plain else column.tolist()}


def _to_column(parts: dict[str, Any]) -> pd.Series:
    if "codes" in parts:
        levels = _to_column(parts["levels"])
        return pd.Series(pd.Categorical.from_codes(parts["codes"], levels, parts["ordered"]))
    return pd.Series(parts["values"], dtype=parts["dtype"])
