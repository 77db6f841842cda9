"""Dense ranks, from which both rank correlations start."""

from collections.abc import Callable

import numpy as np

from halfseen.plugin import Context, Table

CITATION = (
    "Harris, N. and Drton, M. (2013). PC algorithm for nonparanormal graphical models. "
    "Journal of Machine Learning Research, 14, 3365-3383."
)
_CELLS_A_CALL = 10**7


class Ranks:
    """`dense[j, i]` counts from 0, and is -1 for a gap. `order[j]` lists the rows by column j,
    with the `seen[j]` observed ones first."""

    def __init__(self, table: Table) -> None:
        self.dense = np.full(table.values.T.shape, -1, np.int32)
        self.order = np.zeros(self.dense.shape, np.uint32)
        self.seen = table.overlap.diagonal()
        for j, values in enumerate(table.values.T):
            self.order[j] = rows = np.argsort(np.where(np.isnan(values), np.inf, values))
            ranked = values[rows[: self.seen[j]]]
            self.dense[j, rows[: self.seen[j]]] = np.cumsum(np.diff(ranked, prepend=ranked[:1]) > 0)

    def fill(
        self,
        matrix: np.ndarray,
        wanted: np.ndarray,
        correlate: Callable[[np.ndarray], np.ndarray],
        context: Context,
    ) -> None:
        """Set the `wanted` entries of `matrix`; `correlate` takes an array of pairs (x, y)."""
        pairs = np.ascontiguousarray(np.argwhere(np.triu(wanted, 1)))
        parts = max(context.jobs, len(pairs) * len(self.dense[0]) // _CELLS_A_CALL)
        with context.progress("Ranking pairs", len(pairs)) as advance:

            def work(part: np.ndarray) -> None:
                x, y = part.T
                matrix[x, y] = matrix[y, x] = correlate(part)
                advance(len(part))

            context.map(work, np.array_split(pairs, min(parts, len(pairs))) if len(pairs) else [])
