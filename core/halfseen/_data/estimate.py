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
from halfseen._data.blocks import Blocks
from halfseen._data.table import Table
from halfseen.linalg import repair, square


@dataclass(frozen=True, eq=False, repr=False)
class Estimate(Displayable):
    """A positive definite correlation matrix of p variables, which own q columns of it.

    `blocks` says which columns of `correlations` (q x q) each variable owns, and `labels` names
    them. `n` counts the table's rows.

    `sizes` and `untestable` are p x p: each pair's effective sample size, and whether
    the data say nothing about it. `draws` (d x q x q) are from the posterior or one for each
    imputation, as `draws_kind` says. `diagnostics` holds plain JSON values, for people.
    """

    names: tuple[str, ...]
    correlations: np.ndarray
    sizes: np.ndarray
    n: int
    blocks: Blocks
    information: float
    """The number of independent rows that the table would be worth without gaps or ties."""
    labels: tuple[str, ...]
    untestable: np.ndarray
    draws: np.ndarray | None = None
    draws_kind: Literal["posterior", "imputation"] | None = None
    diagnostics: dict[str, Any] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()
    subgroup_only: tuple[str, ...] = ()
    """The variables that were asked only of a subgroup."""
    left_out: tuple[str, ...] = ()
    """The table's columns that are not in the model."""
    table: Table | None = None
    made_by: dict[str, Any] = field(default_factory=dict)
    """The `estimator` and `imputer` instances, and the `seed`, where a pipeline made it."""
    curvature: dict[str, float] = field(default_factory=dict)
    """By name, the share of a variable's residual variance that non-linear relations explain."""
    shrinkage: float = 0.0
    """The share that a prior added to each column's residual variance."""

    @classmethod
    def of(
        cls, table: Table, correlations: np.ndarray, sizes: np.ndarray, **more: object
    ) -> "Estimate":
        """An estimator's result for `table`; `more` sets further fields.

        An entry that could not be estimated may be NaN: its pair is marked untestable. The
        matrix is completed and made positive definite, and any repair is reported.
        """
        labels = tuple(
            f"{column.name}={level}" if column.kind == "nominal" else column.name
            for column in table.columns
            for level in (column.levels[1:] if column.kind == "nominal" else [None])
        )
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
        fields: dict[str, Any] = {"subgroup_only": gated, "left_out": tuple(table.left_out), **more}
        return cls(
            table.names, correlations, sizes, table.n, blocks, table.n, labels, untestable, **fields
        )._repaired(table)

    @classmethod
    def from_matrix(
        cls, matrix: ArrayLike, n: ArrayLike, names: Sequence[str] | None = None
    ) -> "Estimate":
        """An estimate from a correlation or covariance matrix, as an array or a DataFrame.

        `n` is the sample size, or a matrix with one for each pair.
        """
        if isinstance(matrix, pd.DataFrame):
            matrix, n = _aligned(matrix, matrix.columns), _aligned(n, matrix.columns)
            names = list(matrix.columns) if names is None else names
        correlations = _correlations(matrix)
        p = len(correlations)
        labels = tuple(map(str, names)) if names is not None else default_names(p)
        if len(set(labels)) != p or len(labels) != p:
            raise HalfseenError(f"The matrix has {p} variables and needs {p} different names.")
        sizes = _sizes(n, p)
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
    def nominal(self) -> tuple[str, ...]:
        """The variables that own several columns."""
        return tuple(self.names[j] for j in np.flatnonzero(self.blocks.widths > 1))

    @property
    def starts(self) -> np.ndarray:
        """Variable j owns the matrix columns from `starts[j]` up to `starts[j + 1]`."""
        return self.blocks.starts

    def select(self, names: Sequence[str]) -> "Estimate":
        """The estimate of the named variables, in that order."""
        if tuple(names) == self.names:
            return self
        keep = places(names, self.names)
        own = self.blocks.columns(keep)
        return replace(
            self,
            names=tuple(names),
            correlations=square(self.correlations, own),
            sizes=square(self.sizes, keep),
            blocks=self.blocks.select(keep),
            labels=tuple(self.labels[c] for c in own),
            untestable=square(self.untestable, keep),
            draws=None if self.draws is None else square(self.draws, own),
            table=None if self.table is None else self.table.select(names),
        )


def _aligned(matrix: Any, columns: pd.Index) -> Any:
    """A labelled matrix with its rows and columns in the order of `columns`."""
    if not isinstance(matrix, pd.DataFrame) or not columns.is_unique:
        return matrix
    rows = matrix.loc[columns] if set(matrix.index) == set(columns) else matrix
    return rows[columns] if set(rows.columns) == set(columns) else rows


def _numbers(given: Any, what: str) -> np.ndarray:
    try:
        numbers = np.array(given, dtype=float, order="C")
    except (TypeError, ValueError) as error:
        raise HalfseenError(f"{what} must hold numbers only: {error}.") from None
    if not np.isfinite(numbers).all():
        raise HalfseenError(f"{what} holds a missing or infinite value. Give a number for each.")
    return numbers


def _correlations(matrix: Any) -> np.ndarray:
    values = _numbers(matrix, "The matrix")
    if values.ndim != 2 or values.shape[0] != values.shape[1] or len(values) < 2:
        raise HalfseenError(f"The matrix must be square and 2 x 2 or more, not {values.shape}.")
    if (values.diagonal() <= 0).any():
        raise HalfseenError("The matrix has a diagonal entry that is not positive. Drop its row.")
    scale = 1 / np.sqrt(values.diagonal())
    values *= scale
    values *= scale[:, None]
    if np.abs(values - values.T).max() > 1e-6 or np.abs(values).max() > 1 + 1e-6:
        raise HalfseenError(
            "The matrix is not symmetric or implies a correlation beyond 1. Give a correlation "
            "or covariance matrix, or pass the rows to `correlate`."
        )
    return values


def _sizes(n: Any, p: int) -> np.ndarray:
    sizes = _numbers(n, "n")
    if sizes.shape not in ((), (p, p)) or sizes.min() < 0 or (sizes != sizes.T).any():
        raise HalfseenError(f"n must be a sample size, or a symmetric {p} x {p} matrix of them.")
    if sizes.max() <= 3:
        raise HalfseenError("n must be above 3: no test can be made with fewer rows.")
    return np.full((p, p), sizes)
