"""The rows and columns that an effect's regression has, where they are not the table's own."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from halfseen._base.errors import HalfseenError, listing
from halfseen._base.notes import Note
from halfseen._data import multilevel
from halfseen._data.column import Column
from halfseen._data.scales import Scale
from halfseen._data.table import Table
from halfseen._inference.scales.scores import plausible, scored


class EffectRows:
    """An outcome that is constant within groups has a row for each group. A model with lags has
    the rows that follow a wave. Each scale has a column in place of its items. `table` is laid out
    so, with its gaps, and `latent` says whether a model uses a construct."""

    def __init__(
        self, given: Table, scales: Sequence[Scale], outcome: str, used: Collection[str]
    ) -> None:
        self.given, self._scales, table = given, scales, scored(given, scales)
        self._nodes, design = table, table.design
        self._by_group, self._kept, self.notes = outcome in design.constant, None, list[Note]()
        self.table, present = table, {design.lagged.get(name, name) for name in used}
        constructs = [
            scale.name for scale in scales if len(scale.items) > 1 and scale.name in present
        ]
        self.latent = bool(constructs)
        if constructs:
            message = (
                f"In standard deviations{' within groups' * design.nested}, and free of the error "
                f"of measurement: {listing(constructs)}."
            )
            self.notes.append(Note("effect-of-constructs", message, tuple(constructs), "guess"))
        if self._by_group:
            columns = tuple(self._of_group(column, column.name in used) for column in table.columns)
            self.table = Table(
                self._laid_out(table.values), columns, design=multilevel.of_one_row_each(design)
            )
            if varying := [name for name in used if name not in design.constant]:
                how = "at its first time" if design.time else "by its mean"
                message = f"{outcome!r} has one value in each group, so what varies is taken {how}."
                self.notes.append(Note("effect-of-groups", message, (outcome, *varying), "guess"))
        elif design.rows is not None and design.past([*used]).any():
            self._kept = np.flatnonzero(design.rows.previous >= 0)
            wide = replace(table.with_lags(), design=design.take(self._kept))
            self.table = replace(wide, values=wide.values[self._kept])

    def _of_group(self, column: Column, used: bool) -> Column:
        design = self._nodes.design
        if column.name in design.constant or design.time:
            return column
        if column.kind == "nominal" and used:
            raise HalfseenError(
                f"{column.name!r} is nominal and varies within groups, so a group has no one value "
                "of it. Use the share of one level, as a column of its own."
            )
        return Column(column.name, "continuous")

    def columns_of(self, names: Sequence[str]) -> list[str]:
        """The given table's columns behind these variables."""
        items = {scale.name: scale.items for scale in self._scales}
        present = (self.given.design.lagged.get(name, name) for name in names)
        return [*dict.fromkeys(column for name in present for column in items.get(name, [name]))]

    def of(self, values: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """A completed copy of the given table's values, laid out like `table`."""
        if self._scales:
            values = plausible(replace(self.given, values=values), self._scales, rng)
        return self._laid_out(values)

    def _laid_out(self, values: np.ndarray) -> np.ndarray:
        table, design, rows = self._nodes, self._nodes.design, self._nodes.design.rows
        if self._kept is not None:
            return replace(table, values=values).with_lags().values[self._kept]
        if not self._by_group or rows is None:
            return values
        found = values[rows.first] if design.time else rows.means(values)
        for j in np.flatnonzero(design.of_groups(table.names)):
            found[:, j] = multilevel.group_values(
                values[:, j], rows, design.constant[table.names[j]]
            )
        return found
