"""Workbooks, and the formats that have types of their own: Parquet, Stata and SPSS."""

from collections.abc import Mapping
from functools import partial
from importlib import import_module
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any

import pandas as pd

from halfseen._base.errors import HalfseenError, listing, unknown
from halfseen._base.notes import Note
from halfseen._reading import layout, limits
from halfseen._reading.cells import decimal_mark, number, tidy
from halfseen._reading.options import ReadOptions
from halfseen._reading.orders import non_answers
from halfseen._reading.sheet import Sheet, clean_names


def read_workbook(path: Path, options: ReadOptions) -> Sheet:
    from python_calamine import CalamineWorkbook

    with CalamineWorkbook.from_path(path) as book:
        page, notes = _page(book, options)
        limits.check_size(page.height - 1, page.width, len(options.drop))
        grid = [list(row) for row in page.iter_rows()] if page.height else []
    found = layout.find_layout(grid[: (options.header or 0) + layout.HEAD_ROWS], options)
    rows = {
        i: [None if cell == "" else cell for cell in row]
        for i, row in islice(enumerate(grid, 1), found.above, None)
        if i not in options.skip and any(map(tidy, row))
    }
    body = pd.DataFrame(list(rows.values()), index=list(rows), columns=range(len(grid[0])))
    notes += found.notes
    frame = layout.finished(body, found.labels, notes).infer_objects()
    decimal = decimal_mark([cell for row in islice(rows.values(), 100) for cell in row[:40]])
    return Sheet(layout.whole_as_integers(frame), notes, options.decimal or decimal)


def _page(book: Any, options: ReadOptions) -> tuple[Any, list[Note]]:
    """The chosen sheet, or else the visible one that has the most cells."""
    names, chosen = book.sheet_names, options.sheet
    load = partial(book.get_sheet_by_name, load_merged_cells=False)
    if chosen is not None:
        known = {str(i): name for i, name in enumerate(names, 1)} | {name: name for name in names}
        if str(chosen) not in known:
            raise unknown("sheet", chosen, names)
        return load(known[chosen] if isinstance(chosen, str) else names[chosen - 1]), []
    shown = [s.name for s in book.sheets_metadata if s.visible == type(s.visible).Visible]
    pages = [page for page in map(load, shown or names) if page.height]
    if not pages:
        raise HalfseenError("The workbook is empty. Export the table again.")
    tables = [page for page in pages if page.height > limits.MIN_ROWS and page.width > 1]
    page = max(tables or pages, key=lambda page: page.height * page.width)
    message = (
        f"The largest sheet, {page.name!r}, is read. To read another of {listing(names)}, "
        "use sheet (--sheet)."
    )
    return page, [Note("layout", message, level="guess")] if len(pages) > 1 else []


def read_parquet(path: Path, options: ReadOptions) -> Sheet:
    with _extra("pyarrow.parquet", path).ParquetFile(path) as file:
        limits.check_size(file.metadata.num_rows, len(file.schema_arrow), len(options.drop))
        frame = file.read().to_pandas()
    frame = frame.reset_index() if any(frame.index.names) else frame
    return Sheet(_numbered(frame))


def read_labelled(path: Path, options: ReadOptions) -> Sheet:
    """Stata and SPSS. Their missing codes are gaps, and their value labels are levels."""
    module = _extra("pyreadstat", path)
    load = module.read_dta if path.suffix.lower() == ".dta" else module.read_sav
    _, meta = load(str(path), metadataonly=True, encoding=options.encoding)
    limits.check_size(meta.number_rows or 0, meta.number_columns, len(options.drop))
    frame, meta = load(str(path), encoding=options.encoding)
    coded = set()
    for name, labels in meta.variable_value_labels.items():
        gaps = [number(code) for code in options.codes("na", name)]
        cells = frame[name].mask(frame[name].isin(gaps))
        ordered = meta.variable_measure.get(name) != "nominal"
        if name not in options.continuous and _is_labelled(cells, labels):
            frame[name] = _categorical(cells, labels, ordered, options.codes("na", name))
            if meta.variable_measure.get(name) != "ordinal":
                coded.add(name)
    return Sheet(_numbered(frame), coded=frozenset(coded))


def _is_labelled(cells: pd.Series, labels: Mapping[Any, str]) -> bool:
    """Whether the labels name categories, and not just a few values of a measurement."""
    used = cells.dropna().unique()
    named = [labels[code] for code in used if code in labels]
    return len(named) == len(used) or (len(used) <= 12 and not non_answers(named) and bool(named))


def _categorical(
    cells: pd.Series, labels: Mapping[Any, str], ordered: bool, gaps: list[Any]
) -> pd.Series:
    names = {code: tidy(labels.get(code, code)) for code in sorted(cells.dropna().unique())}
    levels = list(dict.fromkeys(names.values()))
    ordered = ordered and not set(non_answers(levels)) - set(gaps)
    return cells.map(names).astype(pd.CategoricalDtype(levels, ordered))


def _numbered(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.set_axis(clean_names(frame.columns), axis=1).set_axis(range(1, len(frame) + 1))


def _extra(module: str, path: Path) -> ModuleType:
    try:
        return import_module(module)
    except ImportError:
        raise HalfseenError(
            f"Reading {path.name} needs an extra: in halfseen's clone, pip install '.[formats]'."
        ) from None
