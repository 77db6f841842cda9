"""What the text of a cell means: nothing, a label, a number or a date."""

import math
import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from halfseen._reading.vocabulary import WORDS

MISSING = frozenset(WORDS["missing"])

_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff]")
_NUMBER = {
    point: re.compile(
        rf"[-+]?(?:(?:(?:[1-9]\d{{0,2}}(?:[{group} '\u2019]\d{{3}})+|\d+)(?:[{point}]\d*)?"
        rf"|[{point}]\d+)(?:e[-+]?\d+)?|inf|infinity)"
    )
    for point, group in (".,", ",.")
}
_ACCOUNTED = re.compile(r"\(([\d.,' ]+)\)|([\d.,' ]+)-")
_WITH_UNIT = re.compile(r"(-?)([$€£¥₹]?) ?(.*\d) ?([^\d\s+.,)-][^\d]{0,11})?")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_TIME = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:z|utc|[-+]\d\d:?\d\d)?"
_DATE = re.compile(
    rf"(?:\d{{4}}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d|\d{{4}})|(?:19|20)\d\d-[01]\d"
    rf"|(?:\d\d?[- ]?)?{_MONTH}[- ]?(?:\d\d?,? )?\d{{2,4}})(?:[t ,]+{_TIME})?|{_TIME}"
)


def tidy(cell: Any) -> str:
    """A cell as text, in one Unicode form and with single spaces; 12.0 is "12"."""
    text = str(plain(cell) if isinstance(cell, float) else cell)
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def fold(cell: Any) -> str:
    """What the spellings of one label have in common."""
    return unicodedata.normalize("NFKC", tidy(cell)).casefold().replace("\u2212", "-").rstrip(".")


def plain(value: float) -> float:
    """A Python int if `value` is whole, otherwise a Python float."""
    return int(value) if value % 1 == 0 and abs(value) < 2**53 else float(value)


def number(cell: Any, decimal: str = ".") -> float:
    """The number in a cell, or NaN. Thousands may be grouped; (5) and 5- are negative."""
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return float(cell)
    text = fold(cell)
    if accounted := _ACCOUNTED.fullmatch(text):
        text = f"-{accounted[1] or accounted[2]}"
    if not _NUMBER[decimal].fullmatch(text):
        return math.nan
    return float(re.sub(rf"[^\w+{decimal}-]", "", text).replace(",", "."))


def is_number(cell: Any) -> bool:
    return not (math.isnan(number(cell)) and math.isnan(number(cell, ",")))


def is_date(cell: Any) -> bool:
    return _DATE.fullmatch(fold(cell)) is not None


def split_unit(cell: Any) -> tuple[Any, str]:
    """("1,200", "$") for "$1,200" and ("5", "kg") for "5 kg"; anything else has the unit ""."""
    parts = _WITH_UNIT.fullmatch(tidy(cell)) if isinstance(cell, str) else None
    if parts is None or not is_number(parts[3]):
        return cell, ""
    return parts[1] + parts[3], parts[2] + (parts[4] or "")


def decimal_mark(cells: Sequence[Any]) -> str | None:
    """The mark under which more of the cells are numbers, or None if that leaves it open."""
    marked = [cell for cell in cells if isinstance(cell, str) and ("." in cell or "," in cell)]
    points, commas = (sum(not math.isnan(number(c, mark)) for c in marked) for mark in ".,")
    return None if points == commas else "." if points > commas else ","
