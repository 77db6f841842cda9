"""From a path, a DataFrame or an array to a Sheet."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from halfseen._base.errors import HalfseenError, listing
from halfseen._base.names import default_names
from halfseen._reading import formats, limits
from halfseen._reading.delimited import read_delimited
from halfseen._reading.options import ReadOptions
from halfseen._reading.sheet import Sheet, clean_names

Reader = Callable[[Path, ReadOptions], Sheet]

_READERS: dict[str, Reader] = {
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), formats.read_workbook),
    **dict.fromkeys((".parquet", ".pq"), formats.read_parquet),
    **dict.fromkeys((".dta", ".sav", ".zsav"), formats.read_labelled),
}
_TAKES: dict[Reader | None, set[str]] = {
    read_delimited: {"encoding", "separator", "header", "skip"},
    formats.read_workbook: {"sheet", "header", "skip"},
    formats.read_labelled: {"encoding"},
}
_NOT_TABLES = (".gz", ".zip", ".bz2", ".xz", ".json", ".rds", ".rdata", ".pkl", ".sas7bdat")


def as_path(data: Any) -> Path | None:
    if not isinstance(data, str | os.PathLike):
        return None
    path = Path(os.path.abspath(os.path.expanduser(data)))
    if not os.path.isfile(path):
        problem = "is not a regular file" if os.path.exists(path) else "does not exist"
        raise HalfseenError(f"{os.fspath(data)!r} {problem}. Give the path of a table.")
    return path


def from_file(path: Path, options: ReadOptions) -> Sheet:
    suffix = path.suffix.lower()
    if suffix in _NOT_TABLES:
        raise HalfseenError(f"{path.name} cannot be read. Unpack it, or save it as CSV or Parquet.")
    reader = _READERS.get(suffix, read_delimited)
    _refuse_idle(options, reader, path.name)
    try:
        return reader(path, options)
    except HalfseenError:
        raise
    except OSError as error:
        raise HalfseenError(f"{path.name} cannot be read: {error.strerror or error}.") from None
    except Exception as error:  # each library has errors of its own for a damaged file
        if reader is read_delimited:
            raise
        raise HalfseenError(f"{path.name} is not a sound {suffix} file: {error}.") from None


def from_memory(data: Any, options: ReadOptions) -> Sheet:
    _refuse_idle(options, None, "a table in memory")
    if len(getattr(data, "shape", ())) == 2:
        limits.check_size(data.shape[0], data.shape[1], len(options.drop))
    frame = data if isinstance(data, pd.DataFrame) else _frame(data)
    names = clean_names(frame.columns)
    return Sheet(frame.set_axis(names, axis=1), decimal=options.decimal, header=frame.columns)


def _frame(data: Any) -> pd.DataFrame:
    wanted = "Give a path, a DataFrame, or an array with a row for each case"
    try:
        if hasattr(data, "to_pandas"):  # Polars and Arrow
            return data.to_pandas()
        tabular = isinstance(data, Mapping | list) or np.ndim(data) == 2 or data.dtype.names
        frame = pd.DataFrame(data) if tabular else None
    except (AttributeError, TypeError, ValueError):
        frame = None
    if frame is None:
        raise HalfseenError(f"This {type(data).__name__} is not a table. {wanted}.")
    if isinstance(frame.columns, pd.RangeIndex):
        frame.columns = list(default_names(frame.shape[1]))
    return frame


def _refuse_idle(options: ReadOptions, reader: Reader | None, what: str) -> None:
    given = {o for taken in _TAKES.values() for o in taken if getattr(options, o) not in (None, [])}
    if idle := given - _TAKES.get(reader, set()):
        raise HalfseenError(f"{listing(sorted(idle))} cannot apply to {what}. Remove it.")
