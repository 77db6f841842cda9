"""Finding the table among a file's rows: its names, and what is above and below its data.

Rows are numbered from 1, as a spreadsheet shows them.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np
import pandas as pd

from halfseen._base.errors import HalfseenError
from halfseen._base.names import default_names
from halfseen._base.notes import Note
from halfseen._reading.cells import MISSING, fold, is_number, number, split_unit, tidy
from halfseen._reading.options import ReadOptions
from halfseen._reading.orders import recognise
from halfseen._reading.remedies import option
from halfseen._reading.sheet import clean_names
from halfseen._reading.vocabulary import WORDS

HEAD_ROWS = 120
"""How many rows `find_layout` wants to see."""
_COLUMNS_SEEN = 16
_SUMMARY = re.compile(WORDS["summary"])


@dataclass(frozen=True)
class Layout:
    """The header's cells, and how many rows come before the data."""

    labels: list[str]
    above: int
    notes: list[Note]


class _Head:
    """The first rows of a file. The lower half of them shows what data looks like."""

    def __init__(self, rows: Sequence[Sequence[object]], options: ReadOptions) -> None:
        self.rows = {
            i + 1: ["" if cell is None else str(cell).strip() for cell in row[:_COLUMNS_SEEN]]
            for i, row in enumerate(rows)
            if i + 1 not in options.skip and any(str(cell).strip() for cell in row)
        }
        self.missing = MISSING | {str(code) for codes in options.na.values() for code in codes}
        width = max(map(len, self.rows.values()), default=0)
        for row in self.rows.values():
            row += [""] * (width - len(row))
        columns = list(zip(*self.rows.values(), strict=True))
        self.counts = [Counter(column) for column in columns]
        lower = [column[len(column) // 2 :] for column in columns]
        self.used = [j for j, cells in enumerate(lower) if any(cells)]
        self.levels = [j for j in self.used if 3 * len(set(lower[j])) < len(lower[j])]
        self.numeric = [j for j in self.used if self._holds_numbers(lower[j])]

    def _holds_numbers(self, cells: Sequence[str]) -> bool:
        seen = [cell for cell in cells if cell not in self.missing][:9]
        return 3 * sum(not self.is_word(cell) for cell in seen) > 2 * len(seen)

    def is_word(self, cell: str) -> bool:
        return cell not in self.missing and not is_number(split_unit(cell)[0])

    def numbers(self, row: list[str]) -> list[str]:
        cells = (row[j] for j in self.numeric)
        return [cell for cell in cells if cell not in self.missing and not self.is_word(cell)]

    def as_header(self, row: list[str]) -> tuple[int, int]:
        """Names are different words that no data row holds, with one for each column."""
        cells = [(j, row[j]) for j in self.used]
        copies = sum(other == row for other in self.rows.values())
        named = len({c for j, c in cells if self.counts[j][c] == copies and self.is_word(c)})
        filled = sum(bool(cell) or j == 0 for j, cell in cells)
        return named if 2 * named > len(cells) else 0, filled

    def header(self) -> int:
        best, top, data_rows = 0, (-1, -1), 0
        for i, row in list(self.rows.items())[: len(self.rows) // 2 + 1]:
            score = self.as_header(row)
            after_gap = self.rows.get(i - 1, ["#"])[0].startswith("#") and score[0] and self.numeric
            if score > top or (score == top and after_gap):
                best, top = i, score
            full = len(self.used) > 2 and 4 * score[1] > 3 * len(self.used)
            data_rows += full and 2 * len(self.numbers(row)) > len(self.numeric)
            if data_rows == 2:
                break
        return best

    def is_caption(self, row: list[str]) -> bool:
        """Units or question texts: words where numbers or levels go, and nothing that recurs."""
        telling = self.numeric or self.levels
        words = sum(self.is_word(row[j]) for j in telling)
        others = [j for j in self.used if j not in self.numeric and row[j]]
        recurs = any(self.counts[j][row[j]] > 1 for j in others)
        numbers = any(is_number(row[j]) for j in self.numeric)
        return words >= (1 if len(self.numeric) == 1 else 2) and not (numbers or recurs)

    def is_data(self, row: list[str]) -> bool:
        """Numbers are names only as a rising series, such as years or wavelengths."""
        values = [number(cell) for cell in self.numbers(row)]
        if not values or any(self.is_word(row[j]) for j in self.numeric):
            return False
        rising = all(a < b for a, b in pairwise(values))
        return not (rising and (len(values) >= 8 or all(value % 1 == 0 for value in values)))


def find_layout(rows: Sequence[Sequence[object]], options: ReadOptions) -> Layout:
    head = _Head(rows, options)
    if not head.rows:
        raise HalfseenError("The file is empty. Export the table again.")
    header, notes = head.header() if options.header is None else options.header, []
    if header and header not in head.rows:
        raise HalfseenError(f"Row {header} holds no names. Give another as header (--header).")
    if header == 0 or (options.header is None and head.is_data(head.rows[header])):
        labels, above = list(default_names(max(map(len, rows)))), max(header - 1, 0)
        said = f"so the columns are x1, x2, ... If they are names, use {option('header', header)}"
    else:
        labels, above = [tidy(cell) for cell in rows[header - 1]], header
        said = f"which are taken as names. If they are data, use {option('header', 0)}"
        while above + 1 in head.rows and head.is_caption(head.rows[above + 1]):
            above += 1
            notes.append(_left_out(above, rows[above - 1], "it holds units or captions"))
    if options.header is None and len(head.numbers(head.rows[header])) > 1:
        notes.append(_guess(f"Row {header} holds numbers, {said}."))
    titles = [i for i in head.rows if i < header and not head.rows[i][0].startswith("sep=")]
    if titles and options.header is None:
        message = (
            f"The table starts in row {header}; what is above it ({_shown(rows[titles[0] - 1])}) "
            "is left out. To start elsewhere, use header (--header)."
        )
        notes.append(_guess(message))
    return Layout(labels, above, notes)


def _named(body: pd.DataFrame, labels: Sequence[str]) -> pd.DataFrame:
    """`body` under its names, without the columns that have neither a name nor a value."""
    labels = [*labels, *[""] * (body.shape[1] - len(labels))]
    used = [j for j in range(body.shape[1]) if labels[j] or _has_values(body.iloc[:, j])]
    names = clean_names(labels[: body.shape[1]])
    kept = body if len(used) == body.shape[1] else body.iloc[:, used]
    return kept.set_axis([names[j] for j in used], axis=1)


def _has_values(cells: pd.Series) -> bool:
    return any(map(tidy, cells.dropna()))


def whole_as_integers(body: pd.DataFrame) -> pd.DataFrame:
    """Give back the integers of which a workbook or an empty row has made floats."""
    floats = body.select_dtypes("float")
    whole = ((floats % 1 == 0) & (floats.abs() < 2**53)).all()
    return body.astype(dict.fromkeys(whole.index[whole], np.int64))


def is_footnote(row: Sequence[object]) -> bool:
    """A row with nothing but words in its first cell."""
    return len(row) > 0 and not is_number(row[0]) and not any(tidy(cell) for cell in row[1:])


def finished(body: pd.DataFrame, labels: Sequence[str], notes: list[Note]) -> pd.DataFrame:
    """The rows below the header under their names, less those that are not data."""
    frame = _named(_without_footnotes(body, notes), labels)
    if frame.shape[1] < 2 or any(dtype.kind != "O" for dtype in frame.dtypes.iloc[-2:]):
        return frame
    names = frame.columns.tolist()
    likely = frame.index[frame.iloc[:, -1].isin(names[-1:])]
    again = [i for i in likely if [tidy(cell) for cell in frame.loc[i]][1:] == names[1:]]
    notes += [_left_out(i, names, "it repeats the header") for i in again]
    return frame.drop(again) if again else frame


def _without_footnotes(body: pd.DataFrame, notes: list[Note]) -> pd.DataFrame:
    """Cut the lines of text that end a file, such as "Source: ..."."""
    while len(body) > 1 and body.shape[1] > 1 and body.iloc[-1, 1:].isna().all():
        text = tidy(body.iat[-1, 0])
        wordy = isinstance(body.iat[-1, 0], str) and re.search(r"[\s:#`]", text)
        if not (wordy and is_footnote([text])) or (body.iloc[:-1, 0] == body.iat[-1, 0]).any():
            break
        notes.append(_left_out(body.index[-1], [text], "it is a footnote"))
        body = body.iloc[:-1]
    return body


def without_totals(frame: pd.DataFrame, notes: list[Note]) -> pd.DataFrame:
    """Cut the rows at either end that sum up the others."""
    for end, rest in ((-1, slice(None, -1)), (0, slice(1, None))):
        while len(frame) > 2 and _is_summary(frame, end, rest):
            row = frame.iloc[end, :6].dropna().tolist()
            notes.append(_left_out(frame.index[end], row, "it sums up the other rows"))
            frame = frame.iloc[rest]
    return frame


def _is_summary(frame: pd.DataFrame, end: int, rest: slice) -> bool:
    sums = []
    index = frame.index.get_level_values(0)
    for cells in (index, *(cells for _, cells in islice(frame.items(), 6))):
        cell = cells.array[end]
        if isinstance(cell, str):
            if _SUMMARY.fullmatch(fold(cell)) and (cells == cell).sum() == 1:
                return not _is_scale(cells)
        elif cells is not index and cells.dtype.kind in "iuf" and not pd.isna(cell):
            others = cells.to_numpy(float, na_value=np.nan)[rest]
            beyond = abs(cell) > np.fmax.reduce(np.abs(others[:1000]), initial=0)
            several = beyond and np.count_nonzero(np.nan_to_num(others)) > 2
            sums.append(several and abs(cell - np.nansum(others)) <= 1e-4 * abs(cell))
    return bool(sum(sums) >= max(2, len(sums) / 2))


def _is_scale(cells: pd.Series | pd.Index) -> bool:
    """A lone "Average" among "Poor" and "Good" is an answer."""
    levels = cells.dropna().unique()
    return 2 < len(levels) < 12 and recognise([tidy(level) for level in levels]) is not None


def _shown(row: Sequence[object]) -> str:
    text = ", ".join(filter(None, map(tidy, row[:6])))
    return repr(text if len(text) <= 40 else text[:37] + "...")


def _left_out(row: object, cells: Sequence[object], why: str) -> Note:
    return _guess(f"Row {row} ({_shown(cells)}) is left out: {why}.")


def _guess(message: str) -> Note:
    return Note("layout", message, level="guess")
