"""`read`, and its keywords, which every job takes too."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypedDict, Unpack

from halfseen._data.table import Table
from halfseen._reading import Data, read_table

Values = str | float | Sequence[object] | Mapping[str, Sequence[object]]
Names = str | Iterable[str]


class ReadKeywords(TypedDict, total=False):
    na: Values
    valid: Values
    ordinal: Names | Mapping[str, Sequence[object]]
    nominal: Names
    latent: Names
    continuous: Names
    drop: Names
    keep: Names
    group: str | None
    time: str | None
    weight: str | None
    strata: str | None
    censored: Mapping[str, str]
    independent: bool
    encoding: str | None
    separator: str | None
    decimal: str | None
    header: int | None
    skip: int | Iterable[int]
    sheet: str | int | None


def read(data: Data, **options: Unpack[ReadKeywords]) -> Table:
    """Read a table, give each column a type, and screen it for faults.

    What was guessed or left out is raised as one HalfseenWarning, and kept in `notes`.

    Parameters
    ----------
    data : path, DataFrame, array or Table
        A file may be CSV, TSV, xlsx, Parquet, Stata or SPSS.
    **options
        Any of the keywords below. Every job takes them too.
    na : list, or dict of lists by column
        Values that mean missing.
    valid : list, or dict of lists by column
        Real values that look like codes for a missing one.
    ordinal : dict or list
        Each ordered column's levels from the lowest up, or only the columns' names.
    nominal : list of str
        Columns of unordered categories. With two levels too, the level itself then acts on others.
    latent : list of str
        Binary or ordinal columns in which a continuum behind the levels acts.
    continuous : list of str
        Columns of measurements or dates.
    drop : list of str
        Columns to leave out.
    keep : list of str
        Columns to use although screening would leave them out.
    group : str
        The column that says which school, site or person a row belongs to. Relations are then those
        within groups. With `weight` or `strata` it is the unit of sampling, and nothing is centred.
    time : str
        The column of waves or dates, or "row" for the order of the rows. The graph then has edges
        from one wave to the next too.
    weight, strata : str
        A survey's sampling weights, and its strata.
    censored : dict
        For each time that may be cut short, the binary column that marks its events, as in
        `{"days": "died"}`. "status=2" or "status=1,2" names the values that are events.
    independent : bool
        Guess none of those five. By default they are taken where the table shows them clearly.
    encoding : str
        A text file's encoding, if it is not UTF-8.
    separator : str
        The character between a text file's cells.
    decimal : {".", ","}
        The decimal mark.
    header : int
        The row that holds the names, from 1. 0 means that there is none.
    skip : int or list of int
        Rows of the file that are not data, from 1.
    sheet : str or int
        A workbook's sheet: its name, or its number from 1.

    Returns
    -------
    Table
        The typed columns, and those that were left out with the reason.

    Examples
    --------
    >>> import halfseen as hs
    >>> survey = hs.simulate("survey").data
    >>> table = hs.read(survey, drop=["age"])
    >>> "age" in table.names, "age" in table.left_out
    (False, True)
    """
    return read_table(data, options)
