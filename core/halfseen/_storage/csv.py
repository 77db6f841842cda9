"""CSV that a spreadsheet cannot run, and that reads back as it was.

Text that could pass for anything else, such as NA or 001, is quoted; a missing value is empty.
Text that a spreadsheet would take for a formula gets a leading apostrophe.
"""

import re
from typing import Any

import numpy as np
import pandas as pd

_BARE = re.compile(r"(?!(?i:na|nan|inf|infinity|null|none|true|false)\Z)[^\W\d](?:[\w .-]*\w)?")
_FORMULA = re.compile(r"'*(?![+-][\d.]*\Z)\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
_CELLS_AT_ONCE = 1_000_000


def to_csv(frame: pd.DataFrame) -> str:
    """The columns of `frame`, without its index."""
    lines = [",".join(_text(str(name)) for name in frame.columns)]
    step = _CELLS_AT_ONCE // max(frame.shape[1], 1) + 1
    for start in range(0, len(frame), step):
        columns = [_cells(column) for _, column in frame.iloc[start : start + step].items()]
        lines += map(",".join, zip(*columns, strict=True))
    return "\n".join(lines) + "\n"


def labelled(matrix: pd.DataFrame) -> pd.DataFrame:
    """A matrix over variables, with its row labels as a first column."""
    return matrix.rename_axis("variable").reset_index(allow_duplicates=True)


def _cells(column: pd.Series) -> list[str]:
    if column.dtype == object:
        return [_cell(value) for value in column]
    codes, values = pd.factorize(column)
    write = str if values.dtype.kind in "fiub" else _cell
    return list(np.array([*map(write, values.tolist()), ""], dtype=object)[codes])


def _cell(value: Any) -> str:
    if pd.isna(value) is True:
        return ""
    is_number = isinstance(value, int | float | np.number | np.bool_)
    return str(value) if is_number else _text(str(value))


def _text(text: str) -> str:
    if _BARE.fullmatch(text):
        return text
    guard = "'" if _FORMULA.match(text) else ""
    return '"' + guard + text.replace('"', '""') + '"'
