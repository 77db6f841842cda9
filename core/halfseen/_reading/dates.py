"""Dates that the user puts back. They enter the model as days since 1970."""

import numpy as np
import pandas as pd

from halfseen._base.errors import HalfseenError

_DAY_AND_MONTH = [
    f"{first}{mark}{second}{mark}{year}"
    for first, second in (("%d", "%m"), ("%m", "%d"))
    for mark in "/.-"
    for year in ("%Y", "%y")
]
_MONTH_NAMED = ("%d %b %Y", "%d-%b-%Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y")
_FORMATS = ("ISO8601", *_DAY_AND_MONTH, *_MONTH_NAMED)


def parse(cells: pd.Series, name: str) -> pd.Series:
    """The dates, if all formats that fit every cell agree on them."""
    texts = cells.astype(str).str.strip().where(cells.notna())
    readings = (pd.to_datetime(texts, format=f, errors="coerce", utc=True) for f in _FORMATS)
    fitting = [dates for dates in readings if dates.count() == cells.count()]
    if not fitting or not all(fitting[0].equals(other) for other in fitting):
        raise HalfseenError(
            f"The dates in {name!r}, such as {texts.dropna().iloc[0]!r}, can be read in "
            f"{'more than one' if fitting else 'no single'} way. Write them as 2024-01-31."
        )
    return fitting[0].dt.tz_localize(None)


def days(cells: pd.Series) -> np.ndarray:
    """Dates or durations as numbers."""
    if cells.dtype.kind == "M":
        cells = cells - pd.Timestamp(0, tz="UTC" if cells.dt.tz else None)
    return np.array(cells / pd.Timedelta(days=1), dtype=float)
