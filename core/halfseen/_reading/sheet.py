"""A table that has been found in its file, but not yet typed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from halfseen._base.errors import HalfseenError, listing
from halfseen._base.notes import Note
from halfseen._reading.cells import tidy


@dataclass
class Sheet:
    """`frame` has clean names, and as its index what messages call each row.

    `decimal` is the file's decimal mark where it shows, and `header` a DataFrame's own labels.
    `coded` names the ordered categoricals whose order is only that of a file's value codes.
    """

    frame: pd.DataFrame
    notes: list[Note] = field(default_factory=list)
    decimal: str | None = None
    header: pd.Index | None = None
    coded: frozenset[str] = frozenset()


def clean_names(labels: Sequence[Any]) -> list[str]:
    """The labels as text. A column that has none is called by its position."""
    names = [tidy(label) or f"column {j + 1}" for j, label in enumerate(labels)]
    for name, count in Counter(names).items():
        if count > 1:
            places = listing(j + 1 for j, other in enumerate(names) if other == name)
            raise HalfseenError(
                f"Columns {places.replace(chr(39), '')} are all called {name!r}. Give each its own "
                "name, or if that row is not the names, give the right one as header (--header)."
            )
    return names
