"""What a run guessed, left out or doubts."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from halfseen._base.errors import HalfseenWarning

Level = Literal["info", "guess", "warning"]


@dataclass(frozen=True)
class Note:
    """One sentence or two for the user, about `variables`.

    A `warning` is a reason to distrust the run, a `guess` is a decision that the user can
    overrule, and `info` is kept in the result without being announced. `code` is a short stable
    name for the kind of note, such as "constant" or "not-converged".
    """

    code: str
    message: str
    variables: tuple[str, ...] = ()
    level: Level = "warning"


def announce(notes: Iterable[Note]) -> None:
    """Raise one HalfseenWarning that lists the guesses and warnings."""
    lines = dict.fromkeys(f"{n.level}: {n.message}" for n in notes if n.level != "info")
    if lines:
        warnings.warn("\n".join(lines), HalfseenWarning, stacklevel=4)
