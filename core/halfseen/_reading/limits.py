"""The sizes of table that are accepted."""

from halfseen._base.errors import HalfseenError

MIN_ROWS = 10
MAX_ROWS = 2_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 250_000_000
MAX_LEVELS = 100
"""Of one nominal variable."""


def most_rows(columns: int) -> int:
    return min(MAX_ROWS, MAX_CELLS // max(columns, 1))


def check_size(rows: int, columns: int, dropped: int = 0) -> None:
    """Refuse a table that is too large; call this before its memory is taken."""
    if columns - dropped > MAX_COLUMNS:
        raise HalfseenError(
            f"The table has {columns - dropped:,} columns, and the limit is {MAX_COLUMNS:,}. "
            "Choose fewer, or transpose it if its rows are the variables."
        )
    if rows > most_rows(columns):
        raise HalfseenError(
            f"The table has {rows:,} rows of {columns:,} columns, and the limits are "
            f"{MAX_ROWS:,} rows and {MAX_CELLS:,} cells. Use a random sample of the rows."
        )
