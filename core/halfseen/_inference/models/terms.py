"""A formula's predictors as terms that an imputer can keep.

Each column of the design is taken apart by moving one variable at a time from a reference row. For
a product, those curves are its factors. For a sum they add up to it, and for anything else they
and their product stand in for it.
"""

from collections.abc import Iterator

import numpy as np

from halfseen._base.errors import HalfseenError
from halfseen._data.terms import Term
from halfseen._inference.completion.followers import Followers
from halfseen._inference.models.frames import formula_for, frame_of


class Terms:
    """Iterate over it. A derived column stands for its parts."""

    def __init__(self, followers: Followers, text: str) -> None:
        self._followers, self._table = followers, followers.table
        self._formula = formula = formula_for(self._table, text)
        self._used = [*dict.fromkeys((*formula.outcome, *formula.predictors))]
        self._modelled = followers.modelled.names
        outcomes = followers.parts(map(self._table.design.node, formula.outcome))
        for name in (name for name in outcomes if name not in self._modelled):
            raise HalfseenError(
                f"The model's outcome {name!r} was left out of the table: "
                f"{self._table.left_out.get(name, 'it is part of the design')}. Put it back with "
                "keep (--keep)."
            )
        self._outcomes = tuple(n for n in outcomes if n not in followers.parts(formula.predictors))
        self._grids = [np.unique(v[~np.isnan(v)]) for v in followers.modelled.values.T]
        self._values = np.array(followers.modelled.values)
        for cells, grid in zip(self._values.T, self._grids, strict=True):
            cells[np.isnan(cells)] = np.resize(grid, np.isnan(cells).sum())
        frame = frame_of(self._table, self._used, followers.derived(self._values))
        formula.response(frame)
        self._spec = formula.spec(frame.dropna())

    def __iter__(self) -> Iterator[Term]:
        matrix = self._design(self._values, np.arange(self._table.n))
        for term, places in self._spec.term_indices.items():
            names = self._followers.parts(self._formula.used(str(term)))
            for k in places if names else ():
                yield from self._of_column(names, k, matrix[:, k])

    def _of_column(self, names: list[str], k: int, column: np.ndarray) -> Iterator[Term]:
        reference = int(np.abs(column).argmax())
        free = [name for name in names if name in self._modelled]
        factors, by_row = {}, None
        total = np.full(len(column), column[reference])
        for name in free:
            grid = self._grids[j := self._modelled.index(name)]
            values = np.tile(self._values[reference], (len(grid), 1))
            values[:, j] = grid
            factors[name] = grid, self._design(values, np.full(len(grid), reference))[:, k]
            total += np.interp(self._values[:, j], *factors[name]) - column[reference]
            yield Term(self._outcomes, {name: (grid, grid)})
            yield Term(self._outcomes, {name: factors[name]})
        if len(free) < len(names):
            values = np.tile(self._values[reference], (len(column), 1))
            by_row = self._design(values, np.arange(len(column)))[:, k]
            total += by_row - column[reference]
        if free and np.abs(total - column).max() > 1e-6 * np.ptp(column):
            yield Term(self._outcomes, factors, by_row)

    def _design(self, values: np.ndarray, rows: np.ndarray) -> np.ndarray:
        frame = frame_of(self._table, self._used, self._followers.derived(values), rows)
        return np.nan_to_num(self._formula.matrix(self._spec, frame), posinf=0, neginf=0)
