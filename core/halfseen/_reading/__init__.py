"""From a file, a DataFrame or an array to a Table: find the table, type it, screen it."""

import hashlib
from collections.abc import Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from halfseen._base.context import serial_blas
from halfseen._base.errors import HalfseenError, listing, refuse_unknown
from halfseen._base.notes import announce
from halfseen._data.table import Table
from halfseen._reading import design, limits, sources
from halfseen._reading.columns import type_columns
from halfseen._reading.findings import Findings, first_few
from halfseen._reading.layout import without_totals
from halfseen._reading.options import ReadOptions
from halfseen._reading.screening import screen
from halfseen._reading.sheet import Sheet

Data: TypeAlias = str | PathLike[str] | pd.DataFrame | np.ndarray | Table


def read_table(data: Data, options: Mapping[str, Any], variables: Collection[str] = ()) -> Table:
    """See `halfseen.read`. No guess of the design takes one of the `variables`."""
    if isinstance(data, Table) and not options:
        return data
    table, problems = examine(data, variables, **options)
    if problems:
        raise HalfseenError(first_few([*problems.values()], "\n"))
    announce(table.notes)
    return table


def examine(
    data: Any, variables: Collection[str] = (), /, **given: Any
) -> tuple[Table, dict[str, str]]:
    """The table without the columns that have a problem, and by column each with its remedy."""
    options = ReadOptions(**given)
    source = options.model_dump(exclude_defaults=True)
    if isinstance(data, Table):
        raise HalfseenError(
            f"{listing(given)} cannot apply to a Table, which has been read already. Give the "
            "options to `read`, with the file or DataFrame."
        )
    path = sources.as_path(data)
    if path is None:
        table, problems = _table(sources.from_memory(data, options), options, variables)
        return replace(table, source=source), problems
    sheet = sources.from_file(path, options)
    with ThreadPoolExecutor(1) as pool:
        hashing = pool.submit(_sha256, path)
        table, problems = _table(sheet, options, variables)
    source = {"path": str(path), **source}
    return replace(table, source=source, digest=hashing.result()), problems


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _table(
    sheet: Sheet, options: ReadOptions, variables: Collection[str]
) -> tuple[Table, dict[str, str]]:
    sheet.frame = frame = without_totals(sheet.frame, sheet.notes)
    _check(sheet, options)
    found = Findings()
    with serial_blas(), np.errstate(all="ignore"):  # huge values may overflow in a screen
        parts = design.declared(sheet, options, found)
        typed = design.completed(parts, type_columns(sheet, options, found), variables)
        columns = screen(typed, options, found)
    values = typed.values if len(columns) == len(typed.values) else typed.values[list(columns)]
    if parsed := {n: cells for n, cells in typed.parsed.items() if n not in found.left_out}:
        frame = frame.copy(deep=False)
        for name, cells in parsed.items():
            frame[name] = cells.array
    table = Table(
        values.T,
        tuple(columns.values()),
        frame.reset_index(drop=True) if sheet.header is None else frame,
        header=sheet.header,
        copies=found.copies,
        formulas=found.formulas,
    )
    table = design.attached(table, parts)
    left_out = {name: str(why) for name, why in found.left_out.items()}
    table = replace(table, left_out=left_out, notes=(*sheet.notes, *found.notes()))
    return table, found.problems or _too_few(table)


def _too_few(table: Table) -> dict[str, str]:
    reasons = first_few([f"{name!r} ({why})" for name, why in table.left_out.items()])
    problem = (
        f"At least 2 usable columns are needed, and the table has {len(table.names)}. Left out: "
        f"{reasons}. Any that varies can be put back with keep (--keep)."
    )
    return {"": problem} if len(table.names) < 2 else {}


def _check(sheet: Sheet, options: ReadOptions) -> None:
    (rows, columns), names = sheet.frame.shape, sheet.frame.columns
    limits.check_size(rows, columns, len(options.drop))
    if columns < 2:
        hint = " If it has more, give its separator (--separator)." if sheet.header is None else ""
        raise HalfseenError(f"At least 2 columns are needed, and the table has {columns}.{hint}")
    if rows < limits.MIN_ROWS:
        raise HalfseenError(
            f"The table has {rows or 'no'} row{'s' * (rows != 1)} of data. At least "
            f"{limits.MIN_ROWS} are needed to tell a relation from chance."
        )
    refuse_unknown("column", sorted(options.mentioned()), names)
