"""What the screens work on."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from halfseen._base.names import canonical
from halfseen._data.column import Column
from halfseen._data.table import Table
from halfseen._reading.columns import Columns
from halfseen._reading.options import ReadOptions

_SAMPLE = 2000


@dataclass(frozen=True)
class Variables:
    """Variable j is `columns[j]`, with its values in `store[places[j]]`.

    `rows` numbers a random set of rows, in random order.
    """

    columns: list[Column]
    store: np.ndarray
    places: np.ndarray
    rows: np.ndarray
    kept: frozenset[str]

    @classmethod
    def of(cls, typed: Columns, options: ReadOptions) -> "Variables":
        place = {column.name: j for j, column in typed.usable.items()}
        places = np.array([place[name] for name in canonical(place)], dtype=np.int64)
        n = typed.values.shape[1]
        rows = np.random.default_rng(0).choice(n, min(n, _SAMPLE), replace=False)
        columns = [typed.usable[j] for j in places.tolist()]
        return cls(columns, typed.values, places, rows, frozenset(options.keep))

    @cached_property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def head(self, count: int) -> np.ndarray:
        """A row for each variable, with its values in the first `count` of `rows`."""
        rows = self.rows[:count]
        head = np.empty((len(self.places), len(rows)))
        for row, j in zip(head, self.places.tolist(), strict=True):
            self.store[j].take(rows, out=row, mode="clip")
        return head

    @cached_property
    def sample(self) -> np.ndarray:
        return self.head(_SAMPLE)

    @cached_property
    def complete(self) -> bool:
        """Whether the table has no gap, which spares most screens the whole sample."""
        return not np.isnan(self.store[:, :100].sum()) and not np.isnan(self.store.min())

    @cached_property
    def seen(self) -> np.ndarray:
        """Which cells of the sample are observed."""
        shape = len(self.places), len(self.rows)
        return np.ones(shape, bool) if self.complete else ~np.isnan(self.sample)

    def values(self, j: int) -> np.ndarray:
        """Variable j in all rows."""
        return self.store[self.places[j]]

    def observed(self, j: int) -> int:
        return int(np.count_nonzero(~np.isnan(self.values(j))))

    def table(self, chosen: Sequence[int] | np.ndarray) -> Table:
        """The chosen variables in all rows."""
        return Table(self.store[self.places[chosen]].T, tuple(self.columns[j] for j in chosen))

    def without(self, names: Container[str]) -> "Variables":
        stay = [j for j, name in enumerate(self.names) if name not in names]
        if len(stay) == len(self.columns):
            return self
        columns = [self.columns[j] for j in stay]
        return replace(self, columns=columns, places=self.places[stay])
