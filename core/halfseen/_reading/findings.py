"""What reading decided and found, gathered so that each kind of note is made once."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, TypeVar

from halfseen._base.errors import HalfseenError, listing
from halfseen._base.notes import Level, Note
from halfseen._data.formula import Formula

T = TypeVar("T")


class Unusable(StrEnum):
    """Why a column is no variable."""

    EMPTY = "no values"
    CONSTANT = "only one value"
    IDENTIFIER = "identifier"
    DATE = "date or time"
    FREE_TEXT = "free text"
    MANY_LEVELS = "too many levels"


_PUT_BACK = "To use one, name it in keep (--keep)."
_LEFT_OUT = {  # reason: (code, remedy)
    Unusable.EMPTY: ("constant", ""),
    Unusable.CONSTANT: ("constant", "If a gap stands for a second value, fill it in."),
    Unusable.IDENTIFIER: ("identifier", _PUT_BACK),
    Unusable.DATE: ("date", _PUT_BACK),
    Unusable.FREE_TEXT: ("free-text", _PUT_BACK),
    Unusable.MANY_LEVELS: ("many-levels", "Merge levels, or name it in nominal (--nominal)."),
}
_GUESSES = {
    "order": "Ordered by the meaning of the levels: {}. To overrule, use ordinal (--ordinal "
    "NAME=LOW,...,HIGH) or nominal (--nominal).",
    "coded-order": "Ordered by the file's value codes: {}. Name any that has no order in nominal "
    "(--nominal).",
    "nominal": "Taken as nominal: {}. If one has an order, give it as ordinal (--ordinal "
    "NAME=LOW,...,HIGH).",
    "numeric-order": "Numbers with few values, taken as ordered: {}. Name any that codes "
    "unordered categories in nominal (--nominal).",
    "spelling": "Spellings taken as one level: {}.",
    "unit": "Read as numbers, without the unit: {}.",
}
_MOST_SHOWN = 8


@dataclass
class Findings:
    """`problems` stop a run; each is kept under its column, with its remedy."""

    left_out: dict[str, str] = field(default_factory=dict)
    problems: dict[str, str] = field(default_factory=dict)
    copies: dict[str, str] = field(default_factory=dict)
    formulas: dict[str, Formula] = field(default_factory=dict)
    single: list[Note] = field(default_factory=list)
    _guesses: dict[str, dict[str, str]] = field(default_factory=dict)

    def attempt(self, name: str, work: Callable[..., T | str], *arguments: Any) -> T | None:
        """Type one column. `work` returns the reason to leave it out, or raises its problem."""
        try:
            outcome = work(*arguments)
        except HalfseenError as error:
            self.problems[name], outcome = str(error), "has a problem"
        if isinstance(outcome, str):
            self.left_out[name] = outcome
            return None
        return outcome

    def guess(self, code: str, name: str, detail: str = "") -> None:
        self._guesses.setdefault(code, {})[name] = f"{name!r} ({detail})" if detail else repr(name)

    def note(self, code: str, message: str, names: Iterable[str], level: Level = "warning") -> None:
        self.single.append(Note(code, message, tuple(dict.fromkeys(names)), level))

    def notes(self) -> tuple[Note, ...]:
        notes = []
        for reason, (code, remedy) in _LEFT_OUT.items():
            if names := tuple(name for name, why in self.left_out.items() if why is reason):
                message = f"Left out ({reason}): {listing(names)}. {remedy}".strip()
                notes.append(Note(code, message, names, "guess"))
        for code, guesses in self._guesses.items():
            shown = {name: text for name, text in guesses.items() if name not in self.left_out}
            if shown:
                message = _GUESSES[code].format(first_few(list(shown.values())))
                notes.append(Note(code, message, tuple(shown), "guess"))
        return (*notes, *self.single)


def first_few(items: Sequence[str], between: str = ", ") -> str:
    rest = f" and {len(items) - _MOST_SHOWN} more" if len(items) > _MOST_SHOWN else ""
    return between.join(items[:_MOST_SHOWN]) + rest
