"""Columns that others determine: totals, shares, dummies, and products such as BMI.

Each suspect is regressed on the columns most linked to it, in the rows that have them all. Products
are sought first, among the logarithms of the few columns that can be in one, and then sums.
"""

from collections.abc import Container, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from halfseen._base.errors import listing
from halfseen._base.names import canonical
from halfseen._data.blocks import Blocks
from halfseen._data.formula import Formula
from halfseen._data.table import Table
from halfseen._reading.findings import Findings, first_few
from halfseen._reading.screening.formulas import Derived, derive
from halfseen._reading.screening.regression import Relation, relate
from halfseen._reading.screening.squares import find_squares
from halfseen._reading.screening.suspects import Suspects, find_suspects
from halfseen._reading.screening.variables import Variables
from halfseen._reading.vocabulary import suggests

_TRIES = 8  # suspects that come to nothing before a search ends
_LINKED = 0.05  # a weaker (partial) correlation is no sign of a part
_MOST_PARTS = 150
_MOST_FACTORS = 12
_CURVED = 0.5  # the most variance that a sum leaves of the best explained member of a product
_SEEDS, _SEED_LINKS = 24, 5
_LONGEST_SHOWN = 12  # parts of a formula that a note spells out


class _Set(NamedTuple):
    """Variables in one relation, and the one to leave out, if any, with its formula, if any."""

    members: list[str]
    derived: str | None = None
    formula: Formula | None = None
    misfits: int = 0

    @classmethod
    def of(cls, one: Derived, kept: Container[str]) -> "_Set":
        members = canonical([one.name, *one.formula.parts])
        return (
            cls(members) if one.name in kept else cls(members, one.name, one.formula, one.misfits)
        )

    @property
    def parts(self) -> list[str]:
        return [name for name in self.members if name != self.derived]


def screen_dependencies(variables: Variables, found: Findings) -> None:
    sets = [_Set.of(one, variables.kept) for one in find_squares(variables)]
    variables = variables.without({one.derived for one in sets if one.derived})
    if len(variables.names) >= 2:
        search = _Search(variables)
        sets += [*search.sets(product=True), *search.sets(product=False)]
    for one in sets:
        if one.derived is not None:
            found.left_out[one.derived] = f"determined by {listing(one.parts)}"
            if one.formula is not None:
                found.formulas[one.derived] = one.formula
    _report(sets, found)


class _Search:
    """It works on design columns, in which a nominal variable is several indicators."""

    def __init__(self, variables: Variables) -> None:
        self.variables, columns = variables, variables.columns
        self.blocks = Blocks.of([column.width for column in columns])
        self.owners = self.blocks.owners
        self.usable = np.ones(len(self.owners), dtype=bool)
        self.resolved = set[str]()
        self.nominal = len(self.owners) > len(self.blocks)
        self.seen = variables.seen[self.owners]
        self.gaps = np.zeros(len(self.owners)) if variables.complete else 1 - self.seen.mean(axis=1)
        plain = not (self.gaps.any() or self.nominal)
        self.head = variables.head(max(500, 4 * len(self.blocks))) if plain else self.design
        numbers = [c.kind in ("continuous", "ordinal") and not c.levels for c in columns]
        self.numbers = np.array(numbers)[self.owners]
        self.linear = find_suspects(self.head, self.gaps, self.numbers)

    @cached_property
    def design(self) -> np.ndarray:
        sample = self.variables.sample
        return (
            Table(sample.T, tuple(self.variables.columns)).expanded().T if self.nominal else sample
        )

    def sets(self, product: bool) -> Iterator[_Set]:
        pool = self._factors() if product else np.arange(len(self.owners))
        if len(pool) < 2 + product:
            return
        suspects = self._among_logarithms(pool) if product else self.linear
        names, named, tries = self.variables.names, set[str](), 0
        for place in suspects.order.tolist():
            target, name = pool[place], names[self.owners[pool[place]]]
            if not self.usable[target] or name in named:
                continue
            links, reach = np.zeros((2, len(self.owners)))
            links[pool], reach[pool] = np.abs(suspects.links[place]), suspects.reach
            if one := self._confirm(*self._neighbours(target, links, reach, product), product):
                yield one
                (named if one.derived is None else self.resolved).update(one.members)
                if one.derived is not None:
                    self.usable[self.owners == names.index(one.derived)] = False
            tries += name not in self.resolved
            if tries == _TRIES:
                break

    def _factors(self) -> np.ndarray:
        """The columns that may be in a product: the numbers that are seldom negative and that a
        sum explains best, with those most linked to them."""
        head, left = self.head[:, :64], self.linear.left
        can = np.flatnonzero(self.numbers & (4 * (head < 0).sum(axis=1) <= (head > 0).sum(axis=1)))
        seeds = can[np.argsort(left[can], kind="stable")[: _SEEDS + len(can) // 50]]
        seeds = seeds[left[seeds] < _CURVED]
        closest = np.argsort(-np.abs(self.linear.links[seeds][:, can]), kind="stable")
        return np.union1d(seeds, can[closest[:, : _SEED_LINKS + 1]])

    def _among_logarithms(self, pool: np.ndarray) -> Suspects:
        head = self.head[pool, : int(500 / (1 - min(self.gaps[pool].max(), 0.9)) ** 2)]
        logarithms = np.log(np.where(head > 0, head, np.nan))
        gaps = np.isnan(logarithms).mean(axis=1)
        return find_suspects(logarithms, gaps, self.numbers[pool], logarithms=True)

    def _confirm(self, columns: np.ndarray, rows: np.ndarray, product: bool) -> _Set | None:
        sample = self.head if product else self.design
        relation = relate(sample[columns[:, None], rows[: 8 * len(columns) + 200]], product)
        while relation is not None:  # refit on all rows until every member matters
            columns = columns[np.r_[0, relation.members]]
            data = self._all_rows(columns)
            relation = relate(data, product)
            if relation is not None and len(relation.members) == len(columns) - 1:
                return self._judge(columns, data, relation)
        return None

    def _neighbours(
        self, target: int, links: np.ndarray, reach: np.ndarray, product: bool
    ) -> tuple[np.ndarray, np.ndarray]:
        """The target, then the columns most linked to it as far as complete rows remain; and
        those rows of the sample."""
        links = np.maximum.reduceat(links, self.blocks.first)[self.owners]
        links[target] = 0
        closest = np.flatnonzero(self.usable & (links > _LINKED))
        closest = closest[np.argsort(-links[closest], kind="stable")]
        rows, chosen = self.head[target] > 0 if product else self.seen[target], list[int]()
        for j in closest[: _MOST_FACTORS if product else _MOST_PARTS].tolist():
            fewer = rows & (self.head[j] > 0 if product else self.seen[j])
            if np.count_nonzero(fewer) >= 2 * len(chosen) + 10:
                rows = fewer
                chosen.append(j)
        return np.array([target, *sorted(chosen, key=reach.__getitem__)]), np.flatnonzero(rows)

    def _all_rows(self, columns: np.ndarray) -> np.ndarray:
        owners, place = np.unique(self.owners[columns], return_inverse=True)
        table = self.variables.table(owners)
        within = columns - self.blocks.first[self.owners[columns]]
        return np.asarray(table.expanded().T[table.blocks.first[place] + within])

    def _judge(self, columns: np.ndarray, data: np.ndarray, relation: Relation) -> _Set | None:
        variables, members = self.variables, np.unique(self.owners[columns]).tolist()
        whole = data[:, ~np.isnan(data).any(axis=0)]
        if np.count_nonzero(whole != np.median(whole, axis=1, keepdims=True), axis=1).max() < 10:
            return None  # rare events may coincide
        nominal = [j for j in members if variables.columns[j].kind == "nominal"]
        if len(members) < (2 if nominal else 3):
            return None  # a copy, a high correlation, or the levels of one variable
        names = [variables.names[j] for j in members]
        if nominal and relation.exact:
            return _Set(names, self._told_by_levels(columns, relation, nominal))
        if relation.rounded and not nominal:
            one = derive([variables.names[j] for j in self.owners[columns]], data, variables.kept)
            if one is not None and relation.product and not one.formula.product:
                return None  # the search for sums has its turn
            if one is not None:
                return _Set.of(one, variables.kept)
        return _Set(names) if relation.near else None

    def _told_by_levels(
        self, columns: np.ndarray, relation: Relation, nominal: list[int]
    ) -> str | None:
        """The member to leave out of a set with nominal variables: a number, if there is one."""
        names, owners = self.variables.names, self.owners[columns].tolist()
        sizes = (relation.sizes / relation.sizes.max()).round(6)
        ranks = {
            j: (suggests(names[j], "derived"), size, j)
            for j, size in zip(owners, sizes, strict=True)
            if j not in nominal
        }
        ranked = sorted(ranks, key=ranks.__getitem__, reverse=True)
        ranked = ranked or [j for j in nominal[::-1] if self._is_fixed(j, nominal)]
        return next((names[j] for j in ranked if names[j] not in self.variables.kept), None)

    def _is_fixed(self, j: int, members: list[int]) -> bool:
        """Whether another nominal member tells the level of j, as a town tells its country."""
        for other in set(members) - {j}:
            pairs = np.c_[self.variables.values(other), self.variables.values(j)]
            cells = np.unique(pairs[~np.isnan(pairs).any(axis=1)] @ [1000, 1])
            if len(cells) == len(np.unique(cells // 1000)):
                return True
        return False


def _described(one: _Set) -> str:
    spelt_out = one.formula is not None and len(one.parts) <= _LONGEST_SHOWN
    text = f"= {one.formula}" if spelt_out else f"(from {listing(one.parts)})"
    but = f", in all but {one.misfits} row{'s' * (one.misfits > 1)}" if one.misfits else ""
    return f"{one.derived!r} {text}{but}"


def _report(sets: list[_Set], found: Findings) -> None:
    if removed := [one for one in sets if one.derived is not None]:
        found.note(
            "dependent",
            "Left out because it follows from other columns: "
            f"{first_few([_described(one) for one in removed], '; ')}. To use it, name it in keep "
            "(--keep), or better, name one of its parts in drop (--drop).",
            [name for one in removed for name in (str(one.derived), *one.parts)],
            "guess",
        )
    stay = (tuple(one.members) for one in sets if found.left_out.keys().isdisjoint(one.members))
    if named := list(dict.fromkeys(stay)):
        found.note(
            "dependent",
            "One of these is derived from the others, or nearly: "
            f"{first_few([listing(members) for members in named], '; ')}. Edges among and into "
            "them may reflect the formula and not causes; name one in drop (--drop).",
            [name for members in named for name in members],
        )
