"""`read`, and its keywords, which every job takes too."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypedDict, Unpack

from halfseen._data.table import Table
from halfseen._reading import Data, read_table

Values = str | float | Sequence[object] | Mapping[str, Sequence[object]]
Names = str | Iterable[str]


class ReadKeywords(TypedDict, total=False):
    na: Values
    valid: Values
    ordinal: Names | Mapping[str, Sequence[object]]
    nominal: Names
    continuous: Names
    drop: Names
    keep: Names
    encoding: str | None
    separator: str | None
    decimal: str | None
    header: int | None
    skip: int | Iterable[int]
    sheet: str | int | None


def read(data: Data, **options: Unpack[ReadKeywords]) -> Table:
    """Read and type a CSV, TSV, xlsx, Parquet, Stata or SPSS file, a DataFrame or an array.

    What was guessed or left out is raised as one HalfseenWarning and kept in `.notes`. Options:

    - `na`, `valid`: values that mean missing, and values that only look so. Each is a list, or a
      dict of lists by column.
    - `ordinal`: a dict of each column's levels from the lowest up, or a list of columns.
    - `nominal`, `continuous`: columns of those types.
    - `drop`, `keep`: columns to leave out, and columns to use although screening would not.
    - `encoding`, `separator`, `decimal`, `header`, `skip`, `sheet`: how a file is laid out.
    """
    return read_table(data, options)
