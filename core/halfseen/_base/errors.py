"""The root error and warning, and the wording that messages share."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches


class HalfseenError(Exception):
    """Bad input or a bad choice. The message names the culprit and the remedy.

    Examples
    --------
    >>> import halfseen as hs
    >>> try:
    ...     hs.simulate(seed=-1)
    ... except hs.HalfseenError as error:
    ...     print(error)
    seed cannot be -1: give a whole number, 0 or more.
    """


class HalfseenWarning(UserWarning):
    """Something was guessed, left out or is in doubt. The result lists it in `notes` too.

    Examples
    --------
    >>> import warnings
    >>> import halfseen as hs
    >>> with warnings.catch_warnings(action="ignore", category=hs.HalfseenWarning):
    ...     table = hs.read(hs.simulate("survey").data.assign(site=1))
    >>> "site" in table.left_out
    True
    """


def listing(items: Iterable[object], most: int = 12) -> str:
    """Quote `items` for a message, cut short after `most`."""
    quoted = [repr(str(item)) for item in items]
    rest = f" and {len(quoted) - most} more" if len(quoted) > most else ""
    return ", ".join(quoted[:most]) + rest


def unknown(what: str, given: object, known: Iterable[str]) -> HalfseenError:
    """The error for a name that does not exist, with the nearest one that does."""
    folded = {name.casefold(): name for name in known}
    close = get_close_matches(str(given).casefold(), folded, n=1)
    hint = f" Did you mean {folded[close[0]]!r}?" if close else ""
    available = listing(folded.values(), 30) or "none"
    return HalfseenError(f"Unknown {what} {given!r}.{hint} Available: {available}.")


def refuse_unknown(what: str, given: Iterable[object], known: Collection[str]) -> None:
    """Raise that error for the first of `given` that is not `known`."""
    for name in given:
        if name not in known:
            raise unknown(what, name, known)


class ContractError(HalfseenError):
    """A method returned what its kind does not allow. `method` names it, once that is known."""

    def __init__(self, message: str, method: str | None = None) -> None:
        super().__init__(message)
        self.method = method


def require(holds: object, otherwise: str) -> None:
    """Raise a ContractError; `otherwise` says what was returned."""
    if not holds:
        raise ContractError(otherwise)
