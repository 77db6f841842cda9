"""What the sampler knows of a table: the order of each column's cells. Chains share it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

from halfseen.plugin import Table, plain
from halfseen_builtins.engines.gibbs.latent import KNOTS, PAD, Cells
from halfseen_builtins.engines.gibbs.nonlinear.columns import TermColumns
from halfseen_builtins.engines.gibbs.subgroup_questions import unlinked

_FEW_LEVELS = 64  # beyond this, an untied cell is too boxed in to be worth a draw
_CHOICES = 16  # candidates for each inner knot
_LIGHTEST, _OUTERMOST = 0.01, 2  # a weight, and cells
_INNER = KNOTS - 2
_QUANTILES = ndtr(np.linspace(-2.75, 2.75, _INNER * _CHOICES))


class Ranks:
    """The order of the cells of some columns; None stands for a column that is not drawn.

    In `cells`, `order[c]` lists the rows by value, with the `seen[c]` observed ones first.
    Positions below are in that order. A row of `levels` is (start of the level below, start, stop,
    stop of the level above) for a level whose cells are drawn. Column c's even levels begin at
    `passes[c, 0]`, its odd ones at `passes[c, 1]`, and they end at `passes[c, 2]`.
    `knots[c, k]` holds candidates (start, stop) for the level whose largest cell is knot k + 1.
    `scores` are normal scores, tied within a level, and `edges[c]` the bounds of c's levels.
    `weights[c]` has the rows' weights in c's order; without any, one row of ones serves all.
    """

    def __init__(
        self, columns: Sequence[np.ndarray | None], n: int, weights: np.ndarray | None = None
    ) -> None:
        q, self._weights = len(columns), weights
        self._order, self._seen = np.zeros((q, n), np.uint32), np.zeros(q, np.uint64)
        self.scores = np.zeros((q, n), np.float32)
        self.edges: dict[int, np.ndarray] = {}
        passes, knots = (
            np.zeros((q, 3), np.uint64),
            np.zeros((q, _INNER + 1, _CHOICES, 2), np.uint32),
        )
        levels, count = [np.zeros((0, 4), np.int64)], 0
        for c, values in enumerate(columns):
            if values is None:
                continue
            edges = self.edges[c] = self._sort(c, values).astype(np.int32)
            even, odd = _drawn_levels(edges)
            passes[c] = count, count + len(even), count + len(even) + len(odd)
            knots[c] = _knot_candidates(edges)
            levels += [even, odd]
            count += len(even) + len(odd)
        drawn = np.concatenate(levels).astype(np.uint32)
        counts = np.ones((1, n), np.float32) if weights is None else self._counts(weights)
        self.cells = Cells(self._order, self._seen, drawn, passes, knots, counts)

    def _counts(self, weights: np.ndarray) -> np.ndarray:
        """With a mean of 1. A knot among cells of next to no weight would wander off, so the
        outermost always count in full."""
        counts = np.maximum(weights / weights.mean(), _LIGHTEST)[self._order]
        for own, seen in zip(counts, self._seen.tolist(), strict=True):
            for end in (own[:_OUTERMOST], own[max(seen - _OUTERMOST, 0) : seen]):
                np.maximum(end, 1, out=end)
        return np.asarray(counts, np.float32)

    def _sort(self, c: int, values: np.ndarray) -> np.ndarray:
        """Fill in column c's order and scores, and return where each level starts and ends."""
        gaps = np.isnan(values)
        rows = np.flatnonzero(~gaps)
        rows = rows[np.argsort(values[rows])]
        ranked = values[rows]
        edges = np.flatnonzero(np.concatenate(([True], ranked[1:] != ranked[:-1], [True])))
        sizes = np.diff(edges)
        if len(sizes) < len(rows):  # ties go by row, whatever the sort did with them
            rows = np.sort(np.repeat(edges[:-1], sizes) * len(values) + rows) % len(values)
        self._order[c] = np.concatenate((rows, np.flatnonzero(gaps)))
        self._seen[c] = len(rows)
        below = edges
        if self._weights is not None:
            below = np.r_[0, np.cumsum(self._weights[rows] + _LIGHTEST / 10, dtype=float)][edges]
        self.scores[c, rows] = np.repeat(ndtri((below[:-1] + below[1:]) / 2 / below[-1]), sizes)
        return edges


class Variable(NamedTuple):
    """`design[k]` is what the level `values[k]` puts in the matrix columns from `first` on.

    The questions are about the levels in `turns`, in that order; the last is left over.
    """

    first: int
    values: np.ndarray
    design: np.ndarray
    turns: np.ndarray
    gaps: np.ndarray

    @classmethod
    def of(cls, cells: np.ndarray, first: int, nominal: bool) -> "Variable":
        values, counts = np.unique(cells[~np.isnan(cells)], return_counts=True)
        steps = np.arange(len(values))
        design = np.eye(len(steps))[:, 1:] if nominal else steps[:, None] / steps[-1]
        turns = np.argsort(counts, kind="stable") if nominal else steps
        return cls(first, values, plain(design, np.float32), turns, np.flatnonzero(np.isnan(cells)))


class Layout:
    """A table as q matrix columns: recorded variables in `levels` and `codes`, others in `ranks`.

    A column with a handful of events or of observed cells cannot hold q weights. Under the usual
    prior the others would come to determine it, and the chains would crawl. So `padding` tops up
    its information with rows of independence, as a share of n.

    A censored column keeps the margin of its Kaplan-Meier curve, so its cells have fixed `bounds`.
    The last columns are those of the `terms`, if there are any.
    """

    def __init__(self, table: Table, terms: TermColumns | None = None) -> None:
        table, self.terms = table if terms is None else terms.table, terms
        self.n, self.q, self.blocks = table.n, table.blocks.size, table.blocks
        self.levels = {
            j: Variable.of(table.values[:, j], int(self.blocks.first[j]), column.kind == "nominal")
            for j, column in enumerate(table.columns)
            if column.recorded
        }
        self.codes = {j: v.values.searchsorted(table.values[:, j]) for j, v in self.levels.items()}
        self.design, rows = table.design, table.design.rows
        self.weights = plain(rows.scaled, np.float32) if rows and self.design.weight else None
        self.bounds = {
            int(first): np.pad(plain(rows.bounds(name, cells), np.float32), ((0, 0), (0, PAD)))
            for name, first, cells in zip(
                table.names, self.blocks.first, table.values.T, strict=True
            )
            if rows and name in self.design.censored
        }
        self.recorded = np.isin(self.blocks.owners, [*self.levels])
        self.continua = ~self.recorded & (np.arange(self.q) < (terms.first if terms else self.q))
        moving = {terms.sources[s] for s in terms.moving} if terms else set()
        drawn = [
            table.values[:, j]
            if self.continua[c] and not (c in self.bounds or j in moving)
            else None
            for c, j in enumerate(self.blocks.owners)
        ]
        self.ranks, self.unlinked = Ranks(drawn, self.n, self.weights), unlinked(table)
        self.seen = self.ranks.cells.seen
        for c, (low, high) in self.bounds.items():
            self.ranks.scores[c] = np.clip(0, low, high)[: self.n]
        self.padding, enough = np.zeros(self.q), min(self.n / 10, 1.5 * self.q)
        for c, edges in self.ranks.edges.items():
            self.padding[c] = max(enough - _information(edges), 0) / self.n


def _information(edges: np.ndarray) -> float:
    """The variance of a normal value that its level explains, summed over the observed cells."""
    if len(edges) > _FEW_LEVELS:
        return float(edges[-1])
    density = np.exp(-(ndtri(edges / edges[-1]) ** 2) / 2) / np.sqrt(2 * np.pi)
    return float((np.diff(density) ** 2 / np.diff(edges)).sum() * float(edges[-1]) ** 2)


def _drawn_levels(edges: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The even and the odd levels. Given the one set, the other's cells are independent."""
    sizes = np.diff(edges)
    drawn = np.flatnonzero(sizes > (len(sizes) > _FEW_LEVELS))
    bounds = edges.take(drawn[:, None] + np.arange(-1, 3), mode="clip")
    return bounds[drawn % 2 == 0], bounds[drawn % 2 == 1]


def _knot_candidates(edges: np.ndarray) -> np.ndarray:
    """Every threshold where there are few; else those nearest to evenly spaced normal scores."""
    last = len(edges) - 1
    if last <= _INNER + 1:
        inner = np.minimum(np.arange(_INNER * _CHOICES) // _CHOICES + 1, last)
    else:
        inner = np.searchsorted((edges[:-1] + edges[1:]) / 2, _QUANTILES * edges[-1]).clip(1, last)
    tops = np.concatenate((inner, np.full(_CHOICES, last))).reshape(-1, _CHOICES)
    return np.stack((edges[tops - 1], edges[tops]), axis=-1)
