"""Columns that others determine: totals, shares, dummies, and products such as BMI.

The inverse correlation matrix of a sample shows which columns the others nearly determine, and
which others. Each such suspect is then regressed on those, in the rows that have them all.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from halfseen._base.errors import listing
from halfseen._data.blocks import Blocks
from halfseen._data.table import Table
from halfseen._reading.findings import Findings, first_few
from halfseen._reading.screening.regression import Relation, relate
from halfseen._reading.screening.variables import Variables
from halfseen._reading.vocabulary import suggests
from halfseen.linalg import to_correlation

_TRIES = 8  # suspects that come to nothing before the search ends
_LINKED = 0.05  # a weaker (partial) correlation is no sign of a part
_RIDGE = 2e-5  # above the rounding of single precision
_MOST_PARTS = 150
_WIDEST_INVERSE = 1500


class _Set(NamedTuple):
    """Variables in one relation, and those of them that the others determine exactly."""

    members: list[int]
    determined: list[int]


def screen_dependencies(variables: Variables, found: Findings) -> None:
    if len(variables.names) < 2:
        return
    search, names = _Search(variables), variables.names
    removed, named, tries = list[list[str]](), list[list[str]](), 0
    for target in search.suspects.tolist():
        name = names[search.owners[target]]
        if name in found.left_out or any(name in members for members in named):
            continue
        members, determined = search.confirm(target) or ([], [])
        if free := [j for j in determined if names[j] not in variables.kept]:
            rest = [names[j] for j in members if j != free[0]]
            found.left_out[names[free[0]]] = f"determined by {listing(rest)}"
            removed.append([names[free[0]], *rest])
            search.usable[search.owners == free[0]] = False
        elif members:
            named.append([names[j] for j in members])
        tries += not any(name in members for members in removed)
        if tries == _TRIES:
            break
    _report(removed, [m for m in named if found.left_out.keys().isdisjoint(m)], found)


class _Search:
    """It works on design columns, in which a nominal variable is several indicators."""

    def __init__(self, variables: Variables) -> None:
        self.variables = variables
        self.blocks = Blocks.of([column.width for column in variables.columns])
        self.owners = self.blocks.owners
        self.usable = np.ones(len(self.owners), dtype=bool)
        self.nominal = len(self.owners) > len(self.blocks)
        self.seen = variables.seen[self.owners]
        self.gaps = np.zeros(len(self.owners)) if variables.complete else 1 - self.seen.mean(axis=1)
        plain = not (self.gaps.any() or self.nominal)
        design = variables.head(max(500, 4 * len(self.blocks))) if plain else self.design
        self.links, self.suspects, self.reach = _links(design, self.gaps)

    @cached_property
    def design(self) -> np.ndarray:
        sample = self.variables.sample
        return Table(sample.T, tuple(self.variables.columns)).design().T if self.nominal else sample

    def confirm(self, target: int) -> _Set | None:
        chosen = self._neighbours(target)
        sample = self.design[chosen][:, self.seen[chosen].all(axis=0)][:, : 8 * len(chosen) + 200]
        for scale in (np.asarray, _logarithm):
            relation, columns = relate(scale(sample)), chosen
            while relation is not None:  # refit on all rows until every member matters
                columns = columns[np.r_[0, relation.members]]
                data = self._all_rows(columns)
                relation = relate(scale(data))
                if relation is not None and len(relation.members) == len(columns) - 1:
                    return self._judge(columns, data, relation, scale is np.asarray)
        return None

    def _neighbours(self, target: int) -> np.ndarray:
        """The target, then the columns most linked to it, as far as complete rows remain."""
        links = np.maximum.reduceat(np.abs(self.links[target]), self.blocks.first)[self.owners]
        links[target] = 0
        closest = np.flatnonzero(self.usable & (links > _LINKED))
        closest = closest[np.argsort(-links[closest], kind="stable")]
        rows, chosen = self.seen[target], list[int]()
        for j in closest[:_MOST_PARTS].tolist():
            fewer = rows & self.seen[j] if self.gaps[j] else rows
            if np.count_nonzero(fewer) >= 2 * len(chosen) + 10:
                rows = fewer
                chosen.append(j)
        return np.array([target, *sorted(chosen, key=self.reach.__getitem__)])

    def _all_rows(self, columns: np.ndarray) -> np.ndarray:
        owners, place = np.unique(self.owners[columns], return_inverse=True)
        table = self.variables.table(owners)
        within = columns - self.blocks.first[self.owners[columns]]
        data = table.design().T[table.blocks.first[place] + within]
        return np.asarray(data[:, ~np.isnan(data).any(axis=0)])

    def _judge(
        self, columns: np.ndarray, data: np.ndarray, relation: Relation, linear: bool
    ) -> _Set | None:
        members = np.unique(self.owners[columns]).tolist()
        unusual = np.count_nonzero(data != np.median(data, axis=1, keepdims=True), axis=1)
        if unusual.max() < 10:
            return None  # rare events may coincide
        nominal = [j for j in members if self.variables.columns[j].kind == "nominal"]
        if len(members) < (2 if nominal else 3):
            return None  # a copy, a high correlation, or the levels of one variable
        if not (relation.exact and linear):
            return _Set(members, [])
        ranked = [self.owners[columns[i]] for i in self._most_derived_first(columns, relation)]
        single = [j for j in ranked if j not in nominal]
        return _Set(members, single or [j for j in nominal[::-1] if self._is_fixed(j, members)])

    def _most_derived_first(self, columns: np.ndarray, relation: Relation) -> list[int]:
        """By its name; else the total or mean of equal parts; else the one that weighs most."""
        weights = np.r_[-1, relation.weights]

        def rank(i: int) -> tuple[bool, bool, float, int]:
            parts = np.delete(weights, i) / -weights[i]
            total = parts.min() > 0 and np.ptp(parts) < 0.02 * parts.min()
            name = self.variables.names[self.owners[columns[i]]]
            size = round(relation.sizes[i] / relation.sizes.max(), 6)
            return suggests(name, "derived"), total, size, columns[i]

        return sorted(range(len(columns)), key=rank, reverse=True)

    def _is_fixed(self, j: int, members: list[int]) -> bool:
        """Whether another nominal member tells the level of j, as a town tells its country."""
        for other in set(members) - {j}:
            pairs = np.c_[self.variables.values(other), self.variables.values(j)]
            cells = np.unique(pairs[~np.isnan(pairs).any(axis=1)] @ [1000, 1])
            if len(cells) == len(np.unique(cells // 1000)):
                return True
        return False


def _links(design: np.ndarray, gaps: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """How closely each pair of columns is tied, the suspects from the worst down, and each
    column's sum of squared correlations, which is higher for a total than for its parts."""
    q, n = design.shape
    wide = 2 * q > n or q > _WIDEST_INVERSE  # the rank is short, or nearly, whatever the data
    correlations = _correlations(design)
    reach = np.einsum("ij,ij->i", correlations, correlations)
    if wide:
        squares = correlations**2
        squares.partition(max(q - 9, 0), axis=1)
        explained = squares[:, -9:].sum(axis=1) - 1  # by the eight closest, were they independent
        order = np.argsort(-explained, kind="stable")
        return correlations, order[explained[order] > 0.6], reach
    factor, failed = lapack.spotrf(correlations + np.float32(_RIDGE) * np.eye(q, dtype=np.float32))
    if gaps.any() or failed:
        values, vectors = np.linalg.eigh(correlations)
        precision = (vectors / np.maximum(values, 0.003)) @ vectors.T
    else:
        root = lapack.strtri(factor, overwrite_c=True)[0]
        precision = root @ root.T
    left = 1 / precision.diagonal()
    order = np.lexsort((-reach, left.round(2)))
    suspicious = left < 0.04 + gaps / 4 + gaps.mean() / 4
    return to_correlation(precision), order[suspicious[order]], reach


def _correlations(design: np.ndarray) -> np.ndarray:
    """Of the rows of `design`, each pair on its shared cases."""
    seen = ~np.isnan(design)
    complete = seen.all()
    z = design if complete else np.where(seen, design, 0)
    counts = design.shape[1] if complete else np.maximum(seen.sum(axis=1, keepdims=True), 1)
    z = z - z.sum(axis=1, keepdims=True) / counts
    if not complete:
        z *= seen
    norms = np.sqrt(np.einsum("ij,ij->i", z, z))
    z *= 1 / norms[:, None]
    z[~(np.isfinite(norms) & (norms > 0))] = 0  # constant in the sample, or too large to square
    z = z.astype(np.float32)
    correlations: np.ndarray = z @ z.T
    if not complete:
        shares = (seen / np.sqrt(counts)).astype(np.float32)
        correlations /= np.maximum(shares @ shares.T, 0.05)
    np.fill_diagonal(correlations, 1)
    return correlations


def _logarithm(data: np.ndarray) -> np.ndarray:
    """A row that is not positive throughout becomes constant, and so plays no part."""
    return np.log(np.where((data > 0).all(axis=1, keepdims=True), data, 1))


def _report(removed: list[list[str]], named: list[list[str]], found: Findings) -> None:
    if removed:
        sets = first_few([f"{first!r} (from {listing(rest)})" for first, *rest in removed], "; ")
        found.note(
            "dependent",
            f"Left out because it follows exactly from other columns: {sets}. To leave out "
            "another of a set instead, name that one in drop (--drop).",
            [name for members in removed for name in members],
            "guess",
        )
    if named:
        found.note(
            "dependent",
            "One of these is derived from the others, or nearly: "
            f"{first_few([listing(members) for members in named], '; ')}. Edges among and into "
            "them may reflect the formula and not causes; name one in drop (--drop).",
            [name for members in named for name in members],
        )
