"""The columns of a design, as each row's group, time, weight, stratum and events."""

import numpy as np
import pandas as pd

from halfseen._base.errors import HalfseenError, listing, refuse_unknown
from halfseen._data.rows import Rows
from halfseen._reading import cells, dates, levels
from halfseen._reading.design.waves import in_order, waves
from halfseen._reading.findings import Findings, first_few
from halfseen._reading.options import ReadOptions
from halfseen._reading.orders import recognise
from halfseen._reading.sheet import Sheet
from halfseen._reading.vocabulary import suggests

ROW = "row"
"""As the time, it means the order of the rows, unless a column has that name."""


class Parts:
    """`names` has the column of each role so far, and `values` what it says of each row."""

    def __init__(self, sheet: Sheet, options: ReadOptions, found: Findings) -> None:
        self.sheet, self.options, self.found, self.n = sheet, options, found, len(sheet.frame)
        self.names, self.values = dict[str, str](), dict[str, np.ndarray]()
        self.censored, self._events = dict[str, str](), dict[str, np.ndarray]()
        self._labels: dict[str, tuple[np.ndarray, list[object]]] = {}
        self.endings, self.repeats = dict[str, str](), False

    def give(self, role: str, name: str) -> None:
        self.names[role] = name
        if role == "time" and name == ROW and name not in self.sheet.frame:
            self.values[role] = np.arange(self.n, dtype=float)
            return
        refuse_unknown(f"column for {role}:", [name], self.sheet.frame.columns)
        read = {"group": self._groups, "time": self.times, "weight": self.weights}
        self.values[role] = read.get(role, self._strata)(name)
        self.found.left_out[name] = f"the design's {role}"

    def censor(self, name: str, event: str) -> None:
        """`event` is a column, perhaps followed by = and the values that are events."""
        column, _, values = (event, "", "") if event in self.sheet.frame else event.rpartition("=")
        column = column.strip() or event
        refuse_unknown("column in censored:", [name, column], self.sheet.frame.columns)
        if column == name or column in self.options.keep:
            raise HalfseenError(f"{column!r} marks the events, so it cannot be a variable too.")
        chosen = values.split(",") if column != event else []
        self.censored[name], self._events[name] = column, self._ended(name, column, chosen)
        self.endings |= {name: event} if chosen else {}
        self.found.left_out[column] = f"marks the events of {name!r}"

    def rows(self) -> Rows:
        given = self.values
        groups = given.get("group", np.arange(self.n) * ("time" not in given))
        if "strata" in given and "group" in given:  # surveys number their units within strata
            groups = np.unique(given["strata"] * self.n + groups, return_inverse=True)[1]
        counted = waves(given["time"], groups, self._twice) if "time" in given else None
        parts = given.get("time"), counted, given.get("weight"), given.get("strata")
        return Rows(groups, *parts, self._events)

    def labels(self, name: str) -> tuple[np.ndarray, list[object]]:
        """Each row's code, or -1 for a gap, and the label of each code."""
        if name not in self._labels:
            self._labels[name] = self._factorized(name)
        return self._labels[name]

    def _factorized(self, name: str) -> tuple[np.ndarray, list[object]]:
        column = self.sheet.frame[name]
        codes, distinct = pd.factorize(column, sort=column.dtype.kind in "iufb")
        if column.dtype.kind in "iufbM" and not self.options.codes("na", name):
            return codes, distinct.tolist()
        gaps = {*map(levels.key, self.options.codes("na", name))}
        merged: dict[object, tuple[int, object]] = {}
        recoded = np.full(len(distinct) + 1, -1)
        for k, label in sorted(enumerate(distinct.tolist()), key=lambda pair: str(pair[1])):
            text = cells.tidy(label)
            if text not in cells.MISSING and not (gaps and levels.key(label) in gaps):
                recoded[k] = merged.setdefault(text, (len(merged), label))[0]
        return recoded[codes], [label for _, label in merged.values()]

    def where(self, chosen: np.ndarray) -> str:
        rows = [str(row) for row in self.sheet.frame.index[np.flatnonzero(chosen)]]
        return f"row{'s' * (len(rows) > 1)} {first_few(rows)}"

    def _groups(self, name: str) -> np.ndarray:
        codes, labels = self.labels(name)
        if (lone := codes < 0).any():
            message = f"{name!r} is missing in {self.where(lone)}. Each counts as its own group."
            self.found.note("no-group", message, [name])
        return np.where(lone, len(labels) - 1 + lone.cumsum(), codes)

    def _strata(self, name: str) -> np.ndarray:
        codes = self.labels(name)[0]
        self._refuse(codes < 0, f"The stratum {name!r} is missing")
        return codes

    def weights(self, name: str) -> np.ndarray:
        weights = self._numbers(name)
        self._refuse(~np.isfinite(weights), f"The weight {name!r} is missing, or no number,")
        self._refuse(weights < 0, f"The weight {name!r} is negative")
        if np.count_nonzero(weights) < 10:
            raise HalfseenError(f"The weight {name!r} is 0 in all but a few rows. Check it.")
        return weights

    def _numbers(self, name: str) -> np.ndarray:
        if self.sheet.frame[name].dtype.kind in "iuf" and not self.options.codes("na", name):
            return self.sheet.frame[name].to_numpy(float, na_value=np.nan)
        codes, labels = self.labels(name)
        mark = self.options.decimal or cells.decimal_mark(labels) or self.sheet.decimal or "."
        return np.array([*(cells.number(label, mark) for label in labels), np.nan])[codes]

    def times(self, name: str) -> np.ndarray:
        """Numbers, dates as days, or the places of ordered labels."""
        column, (codes, labels) = self.sheet.frame[name], self.labels(name)
        self._refuse(codes < 0, f"The time {name!r} is missing")
        if isinstance(column.dtype, pd.PeriodDtype):
            column = column.dt.to_timestamp()
        if column.dtype.kind in "Mm":
            return dates.days(column)
        order: list[object] = [*self.options.ordinal.get(name, ())]
        if not order and isinstance(column.dtype, pd.CategoricalDtype) and column.cat.ordered:
            order = column.cat.categories.tolist()
        if not order and np.isfinite(numbers := self._numbers(name)).all():
            return numbers
        if not order and all(map(cells.is_date, labels[:200])):
            return dates.days(dates.parse(column, name))
        order = order or in_order(labels)
        places = {levels.key(label): place for place, label in enumerate(order)}
        if unplaced := [label for label in labels if levels.key(label) not in places]:
            raise HalfseenError(
                f"The order of the times in {name!r} cannot be told from {listing(unplaced, 6)}. "
                "Give them from the first on, with ordinal (--ordinal NAME=FIRST,...,LAST)."
            )
        return np.array([places[levels.key(label)] for label in labels], float)[codes]

    def _ended(self, name: str, event: str, chosen: list[str]) -> np.ndarray:
        codes, labels = self.labels(event)
        keys = [levels.key(label) for label in labels]
        ending = [levels.key(value) for value in chosen] or [self._event(name, event, keys)]
        if absent := [value for value in ending if value not in keys]:
            raise HalfseenError(
                f"{event!r} is never {listing(map(cells.tidy, absent))}, so no event would be "
                f"seen. Its values are {listing(map(cells.tidy, labels))}."
            )
        if (unknown := codes < 0).any():
            message = f"{event!r} is missing in {self.where(unknown)}, which count as censored."
            self.found.note("no-event", message, [event])
        return np.array([*(key in ending for key in keys), False])[codes]

    def _event(self, name: str, event: str, keys: list[object]) -> object:
        """The value that is the event, where the column leaves no doubt."""
        codes, texts = self.labels(event)[0], [cells.tidy(key) for key in keys]
        example = f"{event}={texts[-1]}" if texts else event
        remedy = (
            f"Say which values are events, as in censored={ {name: example}!r} "
            f"(--censored {name}={example})."
        )
        if len(keys) > 2:
            rare = np.argsort(-np.bincount(codes + 1)[1:], kind="stable")[2:]
            raise HalfseenError(
                f"The event column {event!r} is not binary: it holds {listing(texts)}, and "
                f"{listing(texts[k] for k in rare)} in {self.where(np.isin(codes, rare))}. {remedy}"
            )
        by_word = [k for k, text in enumerate(texts) if suggests(text, "event")]
        by_word += [1 - k for k, text in enumerate(texts) if suggests(text, "no_event")]
        order = by_word[:1] or (None if suggests(event, "no_event") else recognise(texts))
        if keys in ([1], ["true"], ["yes"]) and not suggests(event, "no_event"):
            return keys[0]
        if len(keys) < 2 or not order:
            raise HalfseenError(f"It is not clear which rows of {event!r} are events. {remedy}")
        return keys[order[-1]]

    def _twice(self, rows: np.ndarray) -> HalfseenError:
        time, group = self.names["time"], self.names.get("group")
        if group is None:
            return HalfseenError(
                f"{self.where(rows).capitalize()} share their {time!r} with another row. If the "
                "rows are of several people or places, name that column as group (--group)."
            )
        return HalfseenError(
            f"{self.where(rows).capitalize()} share their {group!r} and {time!r} with another "
            "row. Keep one row for each, or leave out time."
        )

    def _refuse(self, wrong: np.ndarray, what: str) -> None:
        if wrong.any():
            raise HalfseenError(f"{what} in {self.where(wrong)}. Correct or remove those rows.")
