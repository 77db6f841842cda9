"""CSV and TSV. The first rows show the dialect and the layout; pandas then parses the data."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from halfseen._base.errors import HalfseenError
from halfseen._reading import layout, limits
from halfseen._reading.cells import MISSING, decimal_mark, is_number
from halfseen._reading.options import ReadOptions
from halfseen._reading.remedies import option, unclear_decimal
from halfseen._reading.sheet import Sheet

_HEAD_SIZE = 1 << 18  # characters
_CHUNK = 1 << 18  # bytes
_LONGEST_LINE = 1 << 24
_CODE = re.compile(r"0\d+|\d{16,}")  # digits that a float would not give back
_GROUPED_OR_DECIMAL = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def read_delimited(path: Path, options: ReadOptions) -> Sheet:
    encoding = options.encoding or "utf-8-sig"
    try:
        return _Text(path, encoding, options).sheet()
    except UnicodeError:
        raise HalfseenError(
            f"{path.name} is not {options.encoding or 'UTF-8'} text. Name its encoding, such as "
            f"{option('encoding', 'cp1252')} or utf-16."
        ) from None
    except (csv.Error, pd.errors.ParserError, OverflowError) as error:
        raise HalfseenError(
            f"{path.name} cannot be read as a table: {str(error).strip()}. "
            "Look for a quotation mark that is never closed."
        ) from None


class _Text:
    def __init__(self, path: Path, encoding: str, options: ReadOptions) -> None:
        self.path, self.encoding, self.options = path, encoding, options
        lines = self._first_lines()
        self.line_size = sum(map(len, lines)) / max(len(lines), 1)
        self.separator = options.separator or _separator(lines)
        self.spaced = any(self.separator + " " in line for line in lines) or self.separator == " "
        self.bare_returns = any(line.endswith("\r") for line in lines)  # pandas miscounts these
        self.head = list(self._split(lines))
        if len(lines) > 20:
            self.head.pop()  # it may end inside a quoted cell

    def _first_lines(self) -> list[str]:
        lines: list[str] = []
        size, wanted = 0, self.options.header or 0
        with self.path.open(encoding=self.encoding, newline="") as file:
            every = iter(partial(file.readline, _LONGEST_LINE), "")
            for line in islice(every, wanted + layout.HEAD_ROWS):
                lines.append(line)
                size += len(line)
                if size > _LONGEST_LINE or (size > _HEAD_SIZE and len(lines) > wanted + 24):
                    break
        if lines and lines[0].count("\0") > len(lines[0]) / 4:
            raise UnicodeError
        return lines

    def _split(self, lines: Iterable[str]) -> Iterator[list[str]]:
        return csv.reader(lines, delimiter=self.separator, skipinitialspace=self.spaced)

    def sheet(self) -> Sheet:
        found = layout.find_layout(self.head, self.options)
        rows = [row for _, row in self._data(self.head, found.above) if "".join(row).strip()]
        labels = found.labels
        if rows and {len(row) for row in rows} == {len(labels) + 1} and all(r[-1] for r in rows):
            labels = ["", *labels]  # R gives its row names no cell in the header
        if not rows:
            return Sheet(layout.finished(pd.DataFrame(columns=range(len(labels))), labels, []))
        self._check_size(len(labels), found.above)
        self._blank_rows(self.head, found.above, labels)
        decimal = self.options.decimal or self._decimal(rows)
        width = max(len(labels), *map(len, self.head[found.above :]))
        body = self._body(found.above, labels, width, decimal, rows)
        notes = list(found.notes)
        return Sheet(layout.finished(body, labels, notes), notes, decimal)

    def _data(self, rows: Iterable[list[str]], above: int) -> Iterator[tuple[int, list[str]]]:
        skip = set(self.options.skip)
        return ((i, row) for i, row in enumerate(rows, 1) if i > above and i not in skip)

    def _chunks(self) -> Iterator[bytes]:
        with self.path.open("rb") as file:
            yield from iter(partial(file.read, _CHUNK), b"")

    def _check_size(self, columns: int, above: int) -> None:
        """Count the lines, unless the file's size shows that they are far too few to matter."""
        lines = 0
        if self.path.stat().st_size / self.line_size > limits.most_rows(columns) / 4:
            lines = sum(chunk.count(b"\n") or chunk.count(b"\r") for chunk in self._chunks())
        limits.check_size(lines - above, columns, len(self.options.drop))

    def _decimal(self, rows: list[list[str]]) -> str | None:
        cells = [cell.strip() for row in rows for cell in row[:40]]
        if self.separator == "," and not any("," in cell for cell in cells):
            return "."
        mark = decimal_mark(cells)
        unclear = next(filter(_GROUPED_OR_DECIMAL.fullmatch, cells), None)
        if mark is None and unclear and self.separator == ";":
            raise unclear_decimal(f"{self.path.name} holds {unclear!r}")
        return mark

    def _body(
        self, above: int, labels: list[str], width: int, decimal: str | None, rows: list[list[str]]
    ) -> pd.DataFrame:
        """The data rows, indexed by their numbers, once each is known to have all its cells."""
        codes = {j for row in rows[:30] for j, cell in enumerate(row) if _CODE.fullmatch(cell)}
        try:
            body = self._parse(above, width, decimal, codes)
        except pd.errors.ParserError:
            self._scan(above, labels, width)
            raise
        skipped = [i for i in self.options.skip if i > above]
        numbers = np.arange(above + 1, above + 1 + len(body) + len(skipped))
        body.index = numbers[~np.isin(numbers, skipped)][: len(body)]
        if self._is_regular(body, above):
            return body
        blank = self._scan(above, labels, width)
        return layout.whole_as_integers(body.drop(blank, errors="ignore")) if blank else body

    def _parse(self, above: int, width: int, decimal: str | None, text: set[int]) -> pd.DataFrame:
        """One call, kept within what pandas can read on several threads."""
        real = {code for codes in self.options.valid.values() for code in codes}
        words = {code for code in self.options.na.get("*", ()) if not is_number(code)}
        skip: Any = self.options.skip and {*range(above), *(i - 1 for i in self.options.skip)}
        with warnings.catch_warnings(), self.path.open(encoding=self.encoding) as translated:
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)  # typing sorts out a mixture
            return pd.read_csv(
                translated if self.bare_returns else self.path,
                encoding=self.encoding,
                compression=None,
                sep=self.separator,
                skipinitialspace=self.spaced,
                decimal="," if decimal == "," != self.separator else ".",
                header=None,
                names=range(width),
                skiprows=skip or above,
                skip_blank_lines=False,
                dtype=dict.fromkeys(text, str) or None,
                keep_default_na=False,
                na_values=(MISSING | words | {" "}) - real,
            )

    def _is_regular(self, body: pd.DataFrame, above: int) -> bool:
        """Whether no row is empty or short, which pandas would have padded in silence."""
        rows = np.flatnonzero(body.iloc[:, -1].isna())
        if not len(rows):
            return True
        for j in range(1, body.shape[1] - 1):
            rows = rows[pd.isna(body.iloc[:, j].array[rows])]
            if not len(rows):
                before = sum(max(len(row) - 1, 0) for row in self.head[:above])
                return self._separators() == before + len(body) * (body.shape[1] - 1)
        return False

    def _separators(self) -> int:
        """How many separators stand outside quotation marks."""
        count, quoted = 0, 0
        for chunk in self._chunks():
            if quoted or b'"' in chunk:
                parts = chunk.split(b'"')
                chunk, quoted = b"".join(parts[quoted::2]), (quoted + len(parts) - 1) % 2
            count += int(np.count_nonzero(np.frombuffer(chunk, np.uint8) == ord(self.separator)))
        return count

    def _scan(self, above: int, labels: list[str], width: int) -> list[int]:
        with self.path.open(encoding=self.encoding, newline="") as file:
            return self._blank_rows(self._split(file), above, labels, width)

    def _blank_rows(
        self, rows: Iterable[list[str]], above: int, labels: list[str], most: int | None = None
    ) -> list[int]:
        """The numbers of the empty rows. A ragged row is refused, unless it is a footnote."""
        least = max((j + 1 for j, label in enumerate(labels) if label), default=0)
        blank, footnote = [], None
        for i, row in self._data(rows, above):
            if not "".join(row).strip():
                blank.append(i)
            elif len(row) < least and layout.is_footnote(row):
                footnote = footnote or _ragged(i, row, least)
            elif footnote:
                raise footnote
            elif not least <= len(row) <= (most or len(row)) or "".join(row[len(labels) :]).strip():
                raise _ragged(i, row, len(labels))
        return blank


def _separator(lines: Sequence[str]) -> str:
    """The character that splits the most rows into the same number of cells."""
    if lines and (declared := re.fullmatch(r'"?sep=([^"\r\n])"?[,;]*\s*', lines[0])):
        return declared[1]

    def regular_rows(separator: str) -> int:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)

    bare = [re.sub(r'"[^"]*"', "", line) for line in lines if line.strip()]
    marks = [mark for mark in "\t;|," if 3 * sum(mark in line for line in bare) > len(bare)]
    if not marks and bare and any(map(is_number, bare[-1].split()[1:])):
        return " "
    return marks[0] if len(marks) == 1 else max(marks or ",", key=regular_rows)


def _ragged(i: int, row: list[str], names: int) -> HalfseenError:
    return HalfseenError(
        f"Row {i} has {len(row)} cell{'s' * (len(row) != 1)}, but the header has {names}. Correct "
        f"that row, or leave it out with skip=[{i}] (--skip {i}). If the file was misread, give "
        "its header (--header) or separator (--separator)."
    )
