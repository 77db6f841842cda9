"""How a table's rows came about: in groups, over time, by unequal chances, or cut short."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from halfseen._data.rows import Rows
from halfseen.graphs import Constraints

ROLES = ("group", "time", "weight", "strata")


def lag_of(name: str) -> str:
    return f"{name}[t-1]"


@dataclass(frozen=True, eq=False)
class Design:
    """What keeps a table's rows from being a simple random sample. It is false if nothing does.

    Attributes
    ----------
    group, time, weight, strata : str or None
        The columns that have those parts. None of them is a variable.
    censored : dict
        For each censored time, the column that marks its events.
    endings : dict
        For those whose events are named values, that column with them, as in "status=1,2".
    repeats : bool
        Whether the groups are copies of one row.
    groups : int
        The number of groups, or 0.
    constant : dict
        The variables that are constant within groups, each with its rise per unit of time. That is
        0 for all but a clock, such as age.
    lagged : dict
        For each name such as "mood[t-1]", the variable whose past it is.
    icc : dict
        Each variable's intraclass correlation: the share of its variance that lies between groups.
    rows : Rows or None
        Each row's place. A result keeps the design without it.
    """

    group: str | None = None
    time: str | None = None
    weight: str | None = None
    strata: str | None = None
    censored: dict[str, str] = field(default_factory=dict)
    endings: dict[str, str] = field(default_factory=dict)
    repeats: bool = False
    groups: int = 0
    constant: dict[str, float] = field(default_factory=dict)
    lagged: dict[str, str] = field(default_factory=dict)
    icc: dict[str, float] = field(default_factory=dict)
    rows: Rows | None = None

    def __bool__(self) -> bool:
        return self.sampled or self.nested or bool(self.censored)

    @property
    def sampled(self) -> bool:
        """Whether it is a survey's, whose groups are only the units of sampling."""
        return self.weight is not None or self.strata is not None

    @property
    def nested(self) -> bool:
        """Whether each group, or the one series, has levels of its own that are set aside."""
        return not self.sampled and (self.repeats or (self.group or self.time) is not None)

    @property
    def parts(self) -> list[str]:
        """Each part in a few words."""
        named = {
            "groups by": self.group,
            "times in": self.time,
            "weights in": self.weight,
            "strata in": self.strata,
        }
        parts = [f"{what} {name!r}" for what, name in named.items() if name is not None]
        events = {name: self.endings.get(name, event) for name, event in self.censored.items()}
        parts += [f"{name!r} censored unless {event!r}" for name, event in events.items()]
        return parts + ["repeated rows"] * self.repeats

    @property
    def columns(self) -> set[str]:
        """The columns that it is made of, which are no variables."""
        return {*filter(None, (getattr(self, role) for role in ROLES)), *self.censored.values()}

    def take(self, rows: Sequence[int] | np.ndarray) -> "Design":
        if self.rows is None:
            return self
        taken = self.rows.take(rows)
        return replace(self, rows=taken, groups=len(taken.counts) if self.groups else 0)

    def without_rows(self) -> "Design":
        return self if self.rows is None else replace(self, rows=None)

    def node(self, name: str) -> str:
        """The variable that stands for a column: for one of events, its censored time."""
        return next((time for time, event in self.censored.items() if event == name), name)

    def past(self, names: Sequence[str]) -> np.ndarray:
        """The mask of the names that are lags."""
        return np.array([name in self.lagged for name in names], bool)

    def of_groups(self, names: Sequence[str]) -> np.ndarray:
        """The mask of the names that are constant within groups."""
        return np.array([name in self.constant for name in names], bool)

    def constrained(self, known: Constraints, names: Sequence[str]) -> Constraints:
        """With what time implies: nothing causes the past, and any variable may follow its own.
        How the lags go together is not asked."""
        if not (past := self.past(names)).any():
            return known
        banned = known.banned | (past & ~past[:, None])
        for lag in np.flatnonzero(past).tolist():
            if self.lagged[names[lag]] in names:
                banned[lag, names.index(self.lagged[names[lag]])] = False
        apart = np.outer(past, past | self.of_groups(names)) & ~np.eye(len(names), dtype=bool)
        return Constraints(banned, known.required, known.absent | apart | apart.T)
