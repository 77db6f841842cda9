"""What the sampler knows of a table: the order of each column's cells. Chains share it."""

import numpy as np
from scipy.special import ndtr, ndtri

from halfseen.plugin import Table
from halfseen_builtins.engines.gibbs.latent import KNOTS
from halfseen_builtins.engines.gibbs.subgroup_questions import unlinked

_FEW_LEVELS = 64  # beyond this, an untied cell is too boxed in to be worth a draw
_CHOICES = 16  # candidates for each inner knot
_INNER = KNOTS - 2


class Layout:
    """Each array has an entry for each of the q matrix columns; a nominal one's is unused.

    `order[c]` lists the rows by value, with the `seen[c]` observed ones first. Positions below
    are in that order. A row of `levels` is (start of the level below, start, stop, stop of the
    level above) for a level whose cells are drawn. Column c's even levels begin at
    `passes[c, 0]`, its odd ones at `passes[c, 1]`, and they end at `passes[c, 2]`.
    `knots[c, k]` holds candidates (start, stop) for the level whose largest cell is knot k + 1.
    `scores` are normal scores, tied within a level, and `codes` maps a nominal variable's first
    column to its level codes, with -1 for a gap.
    """

    def __init__(self, table: Table) -> None:
        self.n, self.q = table.n, table.blocks.size
        self.order = np.zeros((self.q, self.n), np.uint32)
        self.seen = np.zeros(self.q, np.uint64)
        self.passes = np.zeros((self.q, 3), np.uint64)
        self.knots = np.zeros((self.q, _INNER + 1, _CHOICES, 2), np.uint32)
        self.scores = np.zeros((self.q, self.n), np.float32)
        self.codes: dict[int, np.ndarray] = {}
        self.unlinked = unlinked(table)
        levels, count = [np.zeros((0, 4), np.int64)], 0
        quantiles = ndtr(np.linspace(-2.75, 2.75, _INNER * _CHOICES))
        for values, column, c in zip(
            table.values.T, table.columns, table.blocks.first, strict=True
        ):
            if column.kind == "nominal":
                self.codes[int(c)] = np.nan_to_num(values, nan=-1).astype(np.int64)
                continue
            edges = self._sort(c, values)
            even, odd = _drawn_levels(edges)
            self.passes[c] = count, count + len(even), count + len(even) + len(odd)
            self.knots[c] = _knot_candidates(edges, quantiles)
            levels += [even, odd]
            count += len(even) + len(odd)
        self.levels = np.concatenate(levels).astype(np.uint32)

    def _sort(self, c: int, values: np.ndarray) -> np.ndarray:
        """Fill in column c's order and scores, and return where each level starts and ends."""
        gaps = np.isnan(values)
        rows = np.flatnonzero(~gaps)
        rows = rows[np.argsort(values[rows])]
        ranked = values[rows]
        edges = np.flatnonzero(np.concatenate(([True], ranked[1:] != ranked[:-1], [True])))
        sizes = np.diff(edges)
        if len(sizes) < len(rows):  # ties go by row, whatever the sort did with them
            rows = np.sort(np.repeat(edges[:-1], sizes) * self.n + rows) % self.n
        self.order[c] = np.concatenate((rows, np.flatnonzero(gaps)))
        self.seen[c] = len(rows)
        self.scores[c, rows] = np.repeat(ndtri((edges[:-1] + sizes / 2) / len(rows)), sizes)
        return edges


def _drawn_levels(edges: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The even and the odd levels. Given the one set, the other's cells are independent."""
    sizes = np.diff(edges)
    drawn = np.flatnonzero(sizes > (len(sizes) > _FEW_LEVELS))
    bounds = edges.take(drawn[:, None] + np.arange(-1, 3), mode="clip")
    return bounds[drawn % 2 == 0], bounds[drawn % 2 == 1]


def _knot_candidates(edges: np.ndarray, quantiles: np.ndarray) -> np.ndarray:
    """Every threshold where there are few; else those nearest to evenly spaced normal scores."""
    last = len(edges) - 1
    if last <= _INNER + 1:
        inner = np.minimum(np.arange(_INNER * _CHOICES) // _CHOICES + 1, last)
    else:
        inner = np.searchsorted((edges[:-1] + edges[1:]) / 2, quantiles * edges[-1]).clip(1, last)
    tops = np.concatenate((inner, np.full(_CHOICES, last))).reshape(-1, _CHOICES)
    return np.stack((edges[tops - 1], edges[tops]), axis=-1)
