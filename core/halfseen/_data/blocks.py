"""Which columns of a matrix belong to which variable."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np


@dataclass(frozen=True, eq=False)
class Blocks:
    """Each of p variables owns a run of a matrix's q columns; `blocks[j]` is that of variable j.

    A nominal variable owns an indicator of each level but the first, and any other one column.
    `starts` (p + 1) has the bounds of the runs, which is the form that kernels take.
    """

    starts: np.ndarray

    @classmethod
    def of(cls, widths: Sequence[int] | np.ndarray) -> "Blocks":
        return cls(np.append(0, np.cumsum(widths, dtype=np.int64)))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, j: int) -> slice:
        return slice(int(self.starts[j]), int(self.starts[j + 1]))

    @property
    def size(self) -> int:
        """The number of columns."""
        return int(self.starts[-1])

    @property
    def first(self) -> np.ndarray:
        """Each variable's first column."""
        return self.starts[:-1]

    @cached_property
    def widths(self) -> np.ndarray:
        return np.diff(self.starts)

    @cached_property
    def owners(self) -> np.ndarray:
        """Each column's variable."""
        return np.repeat(np.arange(len(self)), self.widths)

    def columns(self, variables: Sequence[int] | np.ndarray) -> np.ndarray:
        """The columns that the numbered variables own, in that order."""
        chosen = np.asarray(variables, dtype=np.int64)
        widths = self.widths[chosen]
        shifts = self.starts[chosen] - (np.cumsum(widths) - widths)
        return np.repeat(shifts, widths) + np.arange(widths.sum())

    def select(self, variables: np.ndarray) -> "Blocks":
        """The blocks of a matrix that holds only these variables, given by number or as a mask."""
        return Blocks.of(self.widths[variables])

    def sums(self, matrix: np.ndarray) -> np.ndarray:
        """A q x q matrix summed over each pair of variables' columns."""
        return np.add.reduceat(np.add.reduceat(matrix, self.first), self.first, axis=1)

    def means(self, matrix: np.ndarray) -> np.ndarray:
        """A symmetric q x q matrix averaged in the same way, with no asymmetry from rounding."""
        sums = self.sums(matrix)
        return (sums + sums.T) / (2 * np.outer(self.widths, self.widths))
