"""Latent correlations and how much data stands behind each: the hub of both pipelines."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from halfseen._base.door import Displayable
from halfseen._base.errors import HalfseenError, require
from halfseen._base.names import default_names, places
from halfseen._base.notes import Note
from halfseen._data import given_matrix
from halfseen._data.blocks import Blocks
from halfseen._data.design import Design
from halfseen._data.scales import Scale
from halfseen._data.table import Table
from halfseen.linalg import repair, square, to_correlation


@dataclass(frozen=True, eq=False, repr=False)
class Estimate(Displayable):
    """Latent correlations, and how much data stands behind each. `correlate` returns it.

    The p variables own q columns of the matrix: a nominal variable owns several.

    Attributes
    ----------
    matrix : DataFrame
        The correlations, labelled.
    pair_n : DataFrame
        Each pair's effective sample size, labelled.
    names : tuple of str
        The variables.
    correlations : ndarray of shape (q, q)
        A positive definite correlation matrix.
    sizes : ndarray of shape (p, p)
        Each pair's effective sample size.
    n : int
        The number of the table's rows.
    blocks : Blocks
        The columns of `correlations` that each variable owns.
    information : float
        The number of independent rows that the table would be worth without gaps or ties.
    labels : tuple of str
        The names of the q columns.
    untestable : ndarray of shape (p, p)
        The pairs about which the data say nothing.
    draws : ndarray of shape (d, q, q) or None
        Matrices from the posterior, or one for each imputation.
    draws_kind : {"posterior", "imputation"} or None
        Which of the two.
    diagnostics : dict
        Plain JSON values that the method reports, for people.
    notes : tuple of Note
        What was guessed, left out or is in doubt.
    subgroup_only : tuple of str
        The variables that were asked only of a subgroup.
    left_out : tuple of str
        The table's columns that are not in the model.
    table : Table or None
        The data. An estimate from a matrix or from `load` has none.
    made_by : dict
        The `estimator` and `imputer` instances, and the `seed`, where a pipeline made it.
    curvature : dict
        By name, the share of a variable's residual variance that non-linear relations explain.
    shrinkage : float
        The share that a prior added to each column's residual variance.
    recorded : tuple of str
        The binary and ordinal variables whose column is their level, not a continuum behind it.
    turning : tuple of (x, y, share)
        The relations in which y falls and then rises with x, or the reverse, which no correlation
        shows. The share is that of y's residual variance which the square of x explains.
    design : Design
        The table's, without its rows. With groups, two columns that vary within them have their
        correlation within groups. With lags, those are variables too, named like "mood[t-1]".
    between : Estimate or None
        Where some column is constant within groups, the estimate from a row for each group.
    scales : tuple of Scale
        The variables that are constructs, each with its `name`, `items`, `loadings` and `omega`.

    Examples
    --------
    >>> import halfseen as hs
    >>> matrix = [[1, 0, 0.5], [0, 1, 0.5], [0.5, 0.5, 1]]
    >>> estimate = hs.Estimate.from_matrix(matrix, 500, ["rain", "hose", "wet"])
    >>> estimate.matrix
          rain  hose  wet
    rain   1.0   0.0  0.5
    hose   0.0   1.0  0.5
    wet    0.5   0.5  1.0
    >>> estimate.n
    500
    """

    names: tuple[str, ...]
    correlations: np.ndarray
    sizes: np.ndarray
    n: int
    blocks: Blocks
    information: float
    labels: tuple[str, ...]
    untestable: np.ndarray
    draws: np.ndarray | None = None
    draws_kind: Literal["posterior", "imputation"] | None = None
    diagnostics: dict[str, Any] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()
    subgroup_only: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    table: Table | None = None
    made_by: dict[str, Any] = field(default_factory=dict)
    curvature: dict[str, float] = field(default_factory=dict)
    shrinkage: float = 0.0
    recorded: tuple[str, ...] = ()
    turning: tuple[tuple[str, str, float], ...] = ()
    design: Design = field(default_factory=Design)
    between: "Estimate | None" = None
    scales: tuple[Scale, ...] = ()

    @classmethod
    def of(
        cls, table: Table, correlations: np.ndarray, sizes: np.ndarray, **more: object
    ) -> "Estimate":
        """Make an estimator's result.

        Parameters
        ----------
        table : Table
            The table that the estimator was given.
        correlations : ndarray of shape (q, q)
            An entry that could not be estimated may be NaN: its pair is marked untestable.
        sizes : ndarray of shape (p, p), or float
            Each pair's effective sample size.
        **more
            Further fields, such as `draws` and `notes`.

        Returns
        -------
        Estimate
            The matrix is completed and made positive definite. Any repair is in `notes`.
        """
        labels = tuple(label for column in table.columns for label in column.labels)
        blocks, p = table.blocks, len(table.names)
        require(
            np.shape(correlations) == (blocks.size,) * 2 and np.shape(sizes) in ((), (p, p)),
            f"correlations that are not {blocks.size} x {blocks.size}, or sizes not {p} x {p}",
        )
        correlations = np.asarray(correlations, dtype=float)
        require(not (np.abs(correlations) > 1.001).any(), "a correlation beyond 1")
        require(
            not (np.abs(correlations - correlations.T) > 1e-4).any(),
            "correlations that are not symmetric",
        )
        require(not (correlations.diagonal() < 0.999).any(), "correlations without a unit diagonal")
        unknown = (
            blocks.sums(~np.isnan(correlations)) == 0 if table.nominal else np.isnan(correlations)
        )
        untestable = table.untestable | unknown
        np.fill_diagonal(untestable, False)
        sizes = np.where(untestable, 0.0, sizes)
        gated = tuple(sorted(column.name for column in table.columns if column.gate is not None))
        fields: dict[str, Any] = {"subgroup_only": gated, "left_out": tuple(table.left_out)}
        fields |= {"information": table.n, "design": table.design.without_rows(), **more}
        fields |= {"labels": labels, "untestable": untestable}
        return cls(table.names, correlations, sizes, table.n, blocks, **fields)._repaired(table)

    @classmethod
    def from_matrix(
        cls, matrix: ArrayLike, n: ArrayLike, names: Sequence[str] | None = None
    ) -> "Estimate":
        """Make an estimate from a matrix alone, such as a published one.

        Parameters
        ----------
        matrix : array-like or DataFrame
            A correlation or covariance matrix.
        n : int or array-like
            The sample size, or a matrix with one for each pair.
        names : sequence of str, optional
            The variables. By default a DataFrame's columns, or else x1, x2 and so on.

        Returns
        -------
        Estimate
            `discover` and `cluster` take it.

        Examples
        --------
        >>> import halfseen as hs
        >>> hs.Estimate.from_matrix([[4, 1], [1, 1]], n=100).matrix
             x1   x2
        x1  1.0  0.5
        x2  0.5  1.0
        """
        if isinstance(matrix, pd.DataFrame):
            matrix, n = (given_matrix.aligned(part, matrix.columns) for part in (matrix, n))
            names = list(matrix.columns) if names is None else names
        correlations = given_matrix.correlations(matrix)
        p = len(correlations)
        labels = tuple(map(str, names)) if names is not None else default_names(p)
        if len(set(labels)) != p or len(labels) != p:
            raise HalfseenError(f"The matrix has {p} variables and needs {p} different names.")
        sizes = given_matrix.sizes(n, p)
        untestable = (sizes <= 3) & ~np.eye(p, dtype=bool)
        count = round(sizes.max())
        return cls(
            labels, correlations, sizes, count, Blocks(np.arange(p + 1)), count, labels, untestable
        )._repaired()

    def _repaired(self, table: Table | None = None) -> "Estimate":
        fixed, report = repair(self.correlations)
        if report is None:
            return replace(self, correlations=fixed, table=table)
        note = Note(
            "repaired",
            "The correlation matrix was not positive definite (smallest eigenvalue "
            f"{report['smallest_eigenvalue']:.3g}) and was repaired; no entry moved by more "
            f"than {report['largest_change']:.3g}.",
        )
        diagnostics = {**self.diagnostics, "repair": report}
        notes = (*self.notes, note)
        return replace(self, correlations=fixed, table=table, diagnostics=diagnostics, notes=notes)

    @property
    def matrix(self) -> pd.DataFrame:
        """The correlations, labelled."""
        return pd.DataFrame(self.correlations, index=list(self.labels), columns=list(self.labels))

    @property
    def pair_n(self) -> pd.DataFrame:
        """Each pair's effective sample size, labelled."""
        return pd.DataFrame(self.sizes, index=list(self.names), columns=list(self.names))

    @cached_property
    def unshrunk(self) -> np.ndarray:
        """The correlations without the share of each residual variance that a prior added.

        Like an error of measurement, that share keeps a mediator from separating its neighbours.
        """
        if not self.shrinkage:
            return self.correlations
        precision = np.linalg.inv(self.correlations)
        share = min(self.shrinkage, 0.5 / np.linalg.eigvalsh(to_correlation(precision))[-1])
        return to_correlation(self.correlations - np.diag(share / precision.diagonal()))

    def turns(self, a: str, b: str) -> tuple[str, str] | None:
        """Say whether one of two variables is U-shaped in the other.

        Parameters
        ----------
        a, b : str
            The variables, in any order.

        Returns
        -------
        tuple of str, or None
            The pair as (x, y), if y is U-shaped in x.
        """
        return next(((x, y) for x, y, _ in self.turning if {x, y} == {a, b}), None)

    @cached_property
    def nominal(self) -> tuple[str, ...]:
        """The variables that own several columns."""
        return tuple(self.names[j] for j in np.flatnonzero(self.blocks.widths > 1))

    @property
    def starts(self) -> np.ndarray:
        """Variable j owns the matrix columns from `starts[j]` up to `starts[j + 1]`."""
        return self.blocks.starts

    def select(self, names: Sequence[str]) -> "Estimate":
        """Keep some of the variables.

        Parameters
        ----------
        names : sequence of str
            The variables to keep, in their new order.

        Returns
        -------
        Estimate
            Their part of every matrix. Nothing is estimated again.

        Examples
        --------
        >>> import halfseen as hs
        >>> matrix = [[1, 0, 0.5], [0, 1, 0.5], [0.5, 0.5, 1]]
        >>> estimate = hs.Estimate.from_matrix(matrix, 500, ["rain", "hose", "wet"])
        >>> estimate.select(["wet", "rain"]).names
        ('wet', 'rain')
        """
        if tuple(names) == self.names:
            return self
        keep = places(names, self.names)
        own, present = self.blocks.columns(keep), [n for n in names if n not in self.design.lagged]
        return replace(
            self,
            names=tuple(names),
            correlations=square(self.correlations, own),
            sizes=square(self.sizes, keep),
            blocks=self.blocks.select(keep),
            labels=tuple(self.labels[c] for c in own),
            untestable=square(self.untestable, keep),
            draws=None if self.draws is None else square(self.draws, own),
            table=None if self.table is None else self.table.select(present),
            between=self.between and self.between.select(present),
        )

    @cached_property
    def within(self) -> "Estimate":
        """The part of the variables that vary within groups: all, if none is constant."""
        if self.between is None:
            return self
        varying = [name for name in self.names if name not in self.design.constant]
        return replace(self, between=None).select(varying)

    def level_of(self, variables: Sequence[int]) -> tuple["Estimate", list[int]]:
        """Find the estimate that speaks of a pair.

        Parameters
        ----------
        variables : sequence of int
            The numbers of the two, and then of any that are held fixed.

        Returns
        -------
        tuple
            `between` if one of the two is constant within groups, and otherwise `within`; then the
            numbers there of the variables that it has.
        """
        if self.between is None:
            return self, [*variables]
        names = [self.names[j] for j in variables]
        level = self.between if self.design.of_groups(names[:2]).any() else self.within
        names[:2] = (n if n in level.names else self.design.lagged[n] for n in names[:2])
        return level, [level.names.index(name) for name in names if name in level.names]
