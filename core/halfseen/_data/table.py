"""A typed table: what every estimator and imputer starts from."""

import hashlib
from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from halfseen._base.door import Displayable
from halfseen._base.names import places
from halfseen._base.notes import Note
from halfseen._data import decoding, multilevel
from halfseen._data.blocks import Blocks
from halfseen._data.column import Column
from halfseen._data.design import Design
from halfseen._data.formula import Formula
from halfseen._data.terms import Term

_FLOOR_SHARE = 0.01  # an extreme value that so many cells share is a floor or a ceiling


@dataclass(frozen=True, eq=False, repr=False)
class Table(Displayable):
    """A typed table, as `read` returns it.

    Attributes
    ----------
    n : int
        The number of rows.
    names : tuple of str
        The p variables of the model.
    values : ndarray of shape (n, p)
        Their numbers, or the codes of their levels. NaN is missing.
    columns : tuple of Column
        Each variable's `name`, `kind` and `levels`.
    frame : DataFrame or None
        The table as it was read, with the columns that were left out.
    left_out : dict
        For each column that is not in the model, the reason.
    notes : tuple of Note
        What was guessed, left out or is in doubt.
    source : dict
        The `[data]` table of a pipeline file that reads it again.
    digest : str
        The SHA-256 of the file, if there was one.
    header : Index or None
        A DataFrame's own column labels, which `frame` has as text.
    copies : dict
        For each column that was left out as a copy, the variable that it follows.
    formulas : dict
        For each column that was left out as a sum or product of others, its formula, with
        `parts`, `weights`, `constant` and `product`. It prints as it would be written.
    design : Design
        The rows' groups, times, weights and censoring. It is false if they have none.
    terms : tuple of Term
        For an imputer, the predictors of the analysis that its tables must suit.

    Examples
    --------
    >>> import pandas as pd
    >>> import halfseen as hs
    >>> frame = pd.DataFrame({"dose": [1.5, 2.1, None, 0.4, 3.3] * 6, "ill": ["no", "yes"] * 15})
    >>> table = hs.read(frame, continuous=["dose"])
    >>> table.n, [column.kind for column in table.columns]
    (30, ['continuous', 'binary'])
    """

    values: np.ndarray
    columns: tuple[Column, ...]
    frame: pd.DataFrame | None = None
    left_out: dict[str, str] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()
    source: dict[str, Any] = field(default_factory=dict)
    digest: str = ""
    header: pd.Index | None = None
    copies: dict[str, str] = field(default_factory=dict)
    formulas: dict[str, Formula] = field(default_factory=dict)
    design: Design = field(default_factory=Design)
    terms: tuple[Term, ...] = ()

    @property
    def n(self) -> int:
        """The number of rows."""
        return len(self.values)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The variables of the model."""
        return tuple(column.name for column in self.columns)

    @cached_property
    def blocks(self) -> Blocks:
        """Each variable's columns in `expanded()`, and in a matrix of correlations."""
        return Blocks.of([column.width for column in self.columns])

    @property
    def starts(self) -> np.ndarray:
        """`blocks` in the form that kernels take."""
        return self.blocks.starts

    @property
    def nominal(self) -> tuple[str, ...]:
        """The variables whose levels have no order."""
        return tuple(column.name for column in self.columns if column.kind == "nominal")

    @cached_property
    def overlap(self) -> np.ndarray:
        """For each pair of variables, the number of rows in which both are observed."""
        gaps = np.isnan(self.values)
        if not gaps.any():
            return np.full((len(self.columns),) * 2, self.n)
        seen = (~gaps).astype(np.float32)  # exact up to 16 million rows
        return (seen.T @ seen).astype(np.int64)

    @cached_property
    def untestable(self) -> np.ndarray:
        """Pairs about which the rows say nothing: hardly seen together, or a question and its
        gate."""
        pairs = self.overlap <= 3
        for j, column in enumerate(self.columns):
            if column.gate is not None and column.gate in self.names:
                k = self.names.index(column.gate)
                pairs[j, k] = pairs[k, j] = True
        np.fill_diagonal(pairs, False)
        return pairs

    @cached_property
    def limits(self) -> np.ndarray:
        """The lowest and highest value that each variable can have, as far as its cells tell. It
        keeps its sign, what looks like a share stays within 1 or 100, and an extreme value that
        many cells have is a floor or a ceiling."""
        low, high = np.fmin.reduce(self.values), np.fmax.reduce(self.values)
        tops = [(low >= 0) & (high > 0.8 * top) & (high <= top) for top in (1, 100)]
        places = map(decoding.decimals, low[:, None])
        least = [
            end / 100 if d is None else min(end, 10.0**-d)
            for end, d in zip(low, places, strict=True)
        ]
        natural = np.where(low >= 0, least, -np.inf), np.select(tops, [1, 100], np.inf)
        many = np.maximum(_FLOOR_SHARE * self.overlap.diagonal(), 1)
        shared = [(self.values == end).sum(axis=0) > many for end in (low, high)]
        return np.where(shared, [low, high], natural).T

    def fingerprint(self) -> str:
        """Identify the data.

        Returns
        -------
        str
            The SHA-256 of the file or, for a table from memory, of its variables.
        """
        if self.digest:
            return self.digest
        digest = hashlib.sha256(repr([(c.name, c.levels) for c in self.columns]).encode())
        digest.update(self.values.T.ravel().data)
        return digest.hexdigest()

    def select(self, names: Sequence[str]) -> "Table":
        """Keep some of the variables.

        Parameters
        ----------
        names : sequence of str
            The variables to keep, in their new order.

        Returns
        -------
        Table
            The same rows.
        """
        if tuple(names) == self.names:
            return self
        keep = places(names, self.names)
        columns = tuple(self.columns[j] for j in keep)
        return replace(self, values=self.values.T[keep].T, columns=columns)

    def with_recorded(self, names: Container[str]) -> "Table":
        """Let the level act in some columns.

        Parameters
        ----------
        names : container of str
            The columns. Only those that are undecided change.

        Returns
        -------
        Table
            The same values, with those columns marked.
        """
        columns = (
            replace(c, acts="level") if c.undecided and c.name in names else c for c in self.columns
        )
        return replace(self, columns=tuple(columns))

    def take(self, rows: Sequence[int] | np.ndarray) -> "Table":
        """Keep some of the rows.

        Parameters
        ----------
        rows : sequence of int
            Their positions, from 0.

        Returns
        -------
        Table
            Those rows, less the levels that they lack and the columns that do not vary in them.
        """
        values = self.values.T.take(rows, axis=1)
        varies = np.fmin.reduce(values, axis=1) < np.fmax.reduce(values, axis=1)
        columns = [_recode(self.columns[j], values[j]) for j in np.flatnonzero(varies)]
        lost = {self.names[j]: "constant in these rows" for j in np.flatnonzero(~varies)}
        return replace(
            self,
            values=values[varies].T,
            columns=tuple(columns),
            frame=None if self.frame is None else self.frame.iloc[rows],
            left_out=self.left_out | lost,
            design=self.design.take(rows),
        )

    def between(self) -> "Table":
        """Make a table of the groups, for the relations between them.

        Returns
        -------
        Table
            A row for each group, with no design but its censoring. A column that is constant within
            groups has its value, and any other the mean of its normal scores, less any trend. A
            nominal one has a column for the share of each level but the first.
        """
        return multilevel.between(self)

    def with_lags(self) -> "Table":
        """Add each varying column's value at the wave before, as in "mood[t-1]".

        Returns
        -------
        Table
            The new columns come last. A table whose design has no lags is returned as it is.
        """
        return multilevel.with_lags(self)

    def expanded(self, values: np.ndarray | None = None) -> np.ndarray:
        """Turn each nominal variable into an indicator of each level but the first.

        Parameters
        ----------
        values : ndarray of shape (n, p), optional
            By default the table's own.

        Returns
        -------
        ndarray
            A new array, laid out as `blocks` says. Gaps stay NaN.
        """
        given = self.values if values is None else values
        wide = np.repeat(given.T, self.blocks.widths, axis=0).astype(float, copy=False).T
        for j, column in enumerate(self.columns):
            if column.kind == "nominal":
                block = wide[:, self.blocks[j]]
                np.copyto(block, block == np.arange(1, column.width + 1), where=~np.isnan(block))
        return wide

    def decode(self, values: np.ndarray, rows: np.ndarray | None = None) -> pd.DataFrame:
        """Fill the gaps of `frame`, in its own labels and dtypes.

        Parameters
        ----------
        values : ndarray
            Coded like the table's own. A value that its column cannot hold, such as 1.4 for a code
            or an integer, is rounded.
        rows : ndarray, optional
            The only rows to return. `values` then has one row for each.

        Returns
        -------
        DataFrame
            A filled copy.
        """
        chosen = slice(None) if rows is None else rows
        gaps = np.isnan(self.values[chosen])
        frame = pd.DataFrame(index=range(self.n)) if self.frame is None else self.frame
        frame = frame.iloc[chosen]
        cells = dict(frame.items())
        for j, column in enumerate(self.columns):
            labels = decoding.labels_of(column, values[:, j])
            if column.name not in cells:
                cells[column.name] = pd.Series(labels, index=frame.index).infer_objects()
            elif gaps[:, j].any():
                given = cells[column.name]
                cells[column.name] = decoding.filled(given, gaps[:, j], labels, self._from_file)
        filled = pd.DataFrame(cells)
        return filled if self.header is None else filled.set_axis(self.header, axis=1)

    @property
    def _from_file(self) -> bool:
        return "path" in self.source


def _recode(column: Column, codes: np.ndarray) -> Column:
    """Number the levels that occur in `codes` from 0, in place."""
    if not column.levels:
        return column
    seen = ~np.isnan(codes)
    used, codes[seen] = np.unique(codes[seen], return_inverse=True)
    levels = tuple(column.levels[int(code)] for code in used)
    if len(levels) == 2:
        column = replace(column, kind="binary", acts="level" if column.recorded else column.acts)
    return replace(column, levels=levels)
