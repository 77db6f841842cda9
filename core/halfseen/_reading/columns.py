"""From a Sheet to typed columns."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from halfseen._base.errors import HalfseenError
from halfseen._data.column import Column
from halfseen._reading import dates
from halfseen._reading.findings import Findings, Unusable
from halfseen._reading.numeric import NumberColumns
from halfseen._reading.options import ReadOptions
from halfseen._reading.sheet import Sheet
from halfseen._reading.text import TextColumn, Typed
from halfseen._reading.vocabulary import suggests

_MOST_GROUPS = 20


@dataclass(frozen=True)
class Columns:
    """`values` has a row for each column of the frame, and `usable` is keyed by those rows.
    `parsed` holds the numbers and dates that were made of text."""

    values: np.ndarray
    usable: dict[int, Column]
    parsed: dict[str, pd.Series]


def type_columns(sheet: Sheet, options: ReadOptions, found: Findings) -> Columns:
    frame = sheet.frame
    labelled = {*options.nominal, *(name for name, order in options.ordinal.items() if order)}
    kinds = dict(zip(frame.columns.tolist(), frame.dtypes.tolist(), strict=True))
    groups = (name for name in kinds if suggests(name, "identifier") and kinds[name].kind in "iuf")
    labelled.update(name for name in groups if frame[name].nunique() <= _MOST_GROUPS)  # site_id
    plain = [dtype.kind in "iuf" and name not in labelled for name, dtype in kinds.items()]
    values = _numbers(sheet, plain, shared=sheet.header is None and not options.na)
    found.left_out = dict.fromkeys(options.drop, "dropped") | found.left_out
    numbers, usable, parsed = {}, {}, {}
    for j, name in enumerate(kinds):
        if name in found.left_out:
            continue
        if plain[j]:
            numbers[name] = j
        elif typed := found.attempt(name, _other, name, sheet, options, found):
            values[j] = typed.values
            if typed.column is None:
                numbers[name] = j
            else:
                usable[j] = typed.column
            if typed.cells is not None:
                parsed[name] = typed.cells
    usable |= NumberColumns(values, frame.index, options, found).typed(numbers)
    acting = {j: found.attempt(c.name, _acting, c, options) for j, c in sorted(usable.items())}
    return Columns(values, {j: column for j, column in acting.items() if column}, parsed)


def _acting(column: Column, options: ReadOptions) -> Column:
    """The column with what the user says acts in it."""
    if column.name in options.nominal and column.kind == "binary":
        return replace(column, acts="level")
    if column.name not in options.latent:
        return column
    if column.kind == "nominal":
        raise HalfseenError(
            f"{column.name!r} is in latent, but its levels have no order for a continuum to "
            "follow. Give them one with ordinal (--ordinal NAME=LOW,...,HIGH)."
        )
    return replace(column, acts="latent")


def _numbers(sheet: Sheet, plain: list[bool], shared: bool) -> np.ndarray:
    """The plain columns as rows of floats. A frame that is ours alone may lend its memory."""
    if all(plain):
        block = sheet.frame.to_numpy(float, copy=not shared).T
        values = np.ascontiguousarray(block)
        values.setflags(write=True)
        return values
    values = np.zeros(sheet.frame.shape[::-1])
    for j, (_, cells) in enumerate(sheet.frame.items()):
        if plain[j]:
            values[j] = cells.to_numpy(float)
    return values


def _other(name: str, sheet: Sheet, options: ReadOptions, found: Findings) -> Typed | str:
    cells = sheet.frame[name]
    if cells.dtype.kind == "c":
        raise HalfseenError(f"Column {name!r} holds complex numbers. Name it in drop (--drop).")
    if cells.dtype.kind == "M" and not options.insists_on(name):
        return Unusable.DATE
    if cells.dtype.kind in "Mm":
        return Typed(dates.days(cells))
    return TextColumn(name, sheet, options, found).typed()
