"""Rows sorted by their pattern of gaps: the E-step of EM and the I-step of data augmentation.

Both steps are linear in the rows and return only cross-products. So the many rows of a common
pattern can give way to the few of their QR factor, and the rest of their noise to a Wishart draw.
That is exact, and a step on a table with few patterns costs the same for any number of rows.
"""

from dataclasses import dataclass

import numpy as np

from halfseen.plugin import Context
from halfseen_builtins.engines.normal.conditional import condition

_BLOCK = 2048  # rows that are worked on together: they fit the cache, and are one thread's task
_NO_NOISE = np.empty(0)


@dataclass
class _Sorted:
    """Rows with 0 in their gaps, and how many of the table's rows each stands for.

    A row that stands for noise alone has one gap, `pivot`, at which its row of a Bartlett factor
    has a chi variate of `degrees`. In other rows both are 0.
    """

    rows: np.ndarray
    gaps: np.ndarray
    weights: np.ndarray
    pivot: np.ndarray
    degrees: np.ndarray


class _Block:
    """Consecutive sorted rows, with a random stream of their own."""

    def __init__(self, whole: _Sorted, part: slice, context: Context) -> None:
        self.rows, gaps, pivot = whole.rows[part], whole.gaps[part], whole.pivot[part]
        self.starts = _starts(gaps)
        self.patterns = gaps[self.starts[:-1]]
        self.counts = np.add.reduceat(whole.weights[part], self.starts[:-1])
        self.size, self.widest = int(gaps.sum()), int(self.patterns.sum(axis=1).max())
        row, column = np.nonzero(gaps if pivot.any() else gaps[:0])
        self.zero = np.flatnonzero(column < pivot[row])
        self.chi = np.flatnonzero(column == pivot[row])
        self.degrees = whole.degrees[part][row[self.chi]]
        self.rng = context.rng()

    def fill(self, precision: np.ndarray, draw: bool) -> tuple[np.ndarray, float]:
        """Fill the gaps. Return the sum of conditional covariances, and of log det K_mm."""
        noise, spread = self._noise() if draw else _NO_NOISE, np.zeros(precision.shape)
        if not self.size:
            return spread, 0.0
        gaps = np.empty(len(precision) + 1, dtype=np.uint32)  # unsigned: indexing skips a check
        work = np.empty((2 * self.widest + 1, self.widest))
        layout = (self.patterns, self.starts, self.counts)
        pull = self.rows @ precision
        return spread, condition(self.rows, pull, precision, *layout, noise, spread, gaps, work)

    def _noise(self) -> np.ndarray:
        noise = self.rng.standard_normal(self.size)
        if len(self.chi):
            noise[self.zero] = 0
            noise[self.chi] = np.sqrt(self.rng.chisquare(self.degrees))
        return noise


class Patterns:
    """The rows (1, x) of a table, with NaN in the gaps, prepared for repeated filling.

    Only `complete` needs every row; for the other methods they can be `compact`.
    """

    def __init__(self, rows: np.ndarray, context: Context, compact: bool) -> None:
        self.n, self.width = rows.shape
        gaps = np.isnan(rows)
        self._order = np.lexsort((*np.packbits(gaps, axis=1).T, gaps.sum(axis=1)))
        rows, gaps = rows[self._order], gaps[self._order]
        rows[gaps] = 0
        whole = _Sorted(rows, gaps, np.ones(self.n), *np.zeros((2, self.n), dtype=np.int64))
        whole = _compact(whole) if compact else whole
        size = max(_BLOCK, self.width)
        self._rows, self._context = whole.rows, context
        self._blocks = [
            _Block(whole, slice(first, first + size), context.child(first))
            for first in range(0, len(whole.rows), size)
        ]

    def expect(self, precision: np.ndarray) -> tuple[np.ndarray, float]:
        """The expected cross-products, and the sum over rows of x'Kx + log det K_mm."""

        def one(block: _Block) -> tuple[np.ndarray, float]:
            spread, log_determinant = block.fill(precision, draw=False)
            products = block.rows.T @ block.rows
            misfit = float(np.vdot(products, precision)) + log_determinant
            products += spread
            np.fill_diagonal(spread, 0)
            return products + spread.T, misfit

        products, misfits = zip(*self._context.map(one, self._blocks), strict=True)
        return sum(products[1:], products[0]), sum(misfits)

    def draw(self, precision: np.ndarray) -> np.ndarray:
        """The cross-products after a draw of every gap."""

        def one(block: _Block) -> np.ndarray:
            block.fill(precision, draw=True)
            return block.rows.T @ block.rows

        products = self._context.map(one, self._blocks)
        return sum(products[1:], products[0])

    def complete(self, precision: np.ndarray, draw: bool) -> np.ndarray:
        """The rows in their own order, with a draw or the conditional mean in each gap."""
        self._context.map(lambda block: block.fill(precision, draw), self._blocks)
        rows = np.empty_like(self._rows)
        rows[self._order] = self._rows
        return rows


def _starts(gaps: np.ndarray) -> np.ndarray:
    """Where each run of equal rows starts, and the last one ends."""
    return np.flatnonzero(np.concatenate([[True], (gaps[1:] != gaps[:-1]).any(axis=1), [True]]))


def _compact(whole: _Sorted) -> _Sorted:
    """Replace the rows of each common pattern by one row for each column."""
    width, starts = whole.rows.shape[1], _starts(whole.gaps)
    keep = np.ones(len(whole.rows), dtype=bool)
    for g in np.flatnonzero(np.diff(starts) > 2 * width):
        first, end = starts[g], starts[g + 1]
        seen, unseen = np.flatnonzero(~whole.gaps[first]), np.flatnonzero(whole.gaps[first])
        factor = np.linalg.qr(whole.rows[first:end, seen], mode="r")
        whole.rows[first : first + width] = 0
        whole.rows[first + seen[:, None], seen] = factor
        whole.weights[first] += end - first - width
        whole.pivot[first + unseen] = unseen
        whole.degrees[first + unseen] = end - first - len(seen) - np.arange(len(unseen))
        keep[first + width : end] = False
    return whole if keep.all() else _Sorted(*(part[keep] for part in vars(whole).values()))
