"""The adjacency search of PC-stable. At level k = 0, 1, ... the edge x - y goes if

    p(x, y | S) >= alpha

for some set S of k variables that were all neighbours of x, or all of y, when the level began.

Colombo and Maathuis (2014), Order-independent constraint-based causal structure learning, JMLR 15.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

import numpy as np
from pydantic import Field

from halfseen.graphs import edge_list
from halfseen.plugin import (
    Constraints,
    Context,
    EdgeColumn,
    Note,
    Reasons,
    Search,
    SearchInput,
    Separations,
    listing,
)
from halfseen_builtins.engines.constraint.conditioning_sets import Examiner, Pools

Rule = Literal["standard", "conservative", "majority", "max-p"]
ALPHA, SUBSETS = 0.01, 4096
_LARGEST_P = EdgeColumn("largest_p", "Largest p", "The largest p-value of its tests was {:.2g}.")


class SkeletonSearch(Search):
    """The options of every search that starts from the skeleton."""

    takes_nominal = True
    reasons = Reasons(
        edge="the search found no other variables that explain it away",
        basis="tests",
        columns=(_LARGEST_P,),
    )

    alpha: float = Field(ALPHA, gt=0, lt=1, description="A p-value this large means independence")
    colliders: Rule = Field("max-p", description="How an unshielded triple is judged")
    depth: int | None = Field(None, ge=0, description="The most variables to condition on")
    subsets: int = Field(
        SUBSETS,
        ge=2,
        le=2**30,
        description="A pool of neighbours with more subsets is cut to its strongest members",
    )


class Skeleton:
    """The edges that no test has removed, and the evidence about the other pairs.

    Knowledge plays no part in choosing the queries, so correct knowledge never adds an edge: a
    pair that the user ruled out is tested like any other, and is left out of `edges` afterwards.
    """

    def __init__(self, examiner: Examiner, constraints: Constraints) -> None:
        self.examiner, self.constraints = examiner, constraints
        p = len(constraints.absent)
        self.required = constraints.required | constraints.required.T
        self.ruled_out = constraints.absent
        self._untestable = examiner.estimate.untestable.copy()
        self.dependent = ~(self._untestable | np.eye(p, dtype=bool))
        self._largest = np.full((p, p), -1, np.float32)
        self._index = np.full((p, p), -1, np.int32)
        self._sets, self._p_values = [np.empty((0, 0), np.int16)], [np.empty(0)]

    @property
    def linked(self) -> np.ndarray:
        """The pairs that supply each other's conditioning sets."""
        return self.dependent | self.required

    @property
    def edges(self) -> np.ndarray:
        return (self.dependent & ~self.ruled_out) | self.required

    @property
    def separated(self) -> np.ndarray:
        return self._index >= 0

    @property
    def apart(self) -> np.ndarray:
        """The pairs that a test separated, required edges aside. Only these orient anything."""
        return self.separated & ~self.required

    @property
    def unsupported(self) -> np.ndarray:
        """The required edges whose ends a test separated, as [cause, effect]."""
        return self.constraints.required & self.separated

    @property
    def untestable(self) -> np.ndarray:
        """The edges that remain after a query that could not be answered."""
        return (self._untestable | self._untestable.T) & self.edges

    @property
    def largest_p(self) -> np.ndarray:
        """Each edge's largest p-value, NaN if it has none."""
        x, y = edge_list(self.edges).T
        found = self._largest[np.minimum(x, y), np.maximum(x, y)]
        largest = np.full(self._largest.shape, np.nan, np.float32)
        largest[x, y] = np.where(found < 0, np.nan, found)
        return largest

    def separations(self) -> Separations:
        if len(self._sets) > 1:
            width = max(sets.shape[1] for sets in self._sets)
            merged, row = np.full((sum(map(len, self._sets)), width), -1, np.int16), 0
            for sets in self._sets:
                merged[row : row + len(sets), : sets.shape[1]] = sets
                row += len(sets)
            self._sets, self._p_values = [merged], [np.concatenate(self._p_values)]
        return Separations(self._index, self._sets[0], self._p_values[0])

    def middle_separates(self, triples: np.ndarray) -> np.ndarray:
        """For each row (a, b, c), whether b is in the set that separated a from c."""
        sets = self.separations().sets[self._index[triples[:, 0], triples[:, 2]]]
        return (sets == triples[:, 1:2]).any(axis=1)

    def thin(self, pairs: np.ndarray, sides: np.ndarray, pools: Pools, size: int) -> np.ndarray:
        """Remove each of the `pairs` (x < y) that a set of `size` from one of its pools
        separates, and say which are left."""
        found = self.examiner.first_independence(pairs, sides, pools, size)
        left = found.p_values < self.examiner.alpha
        gone, p = np.flatnonzero(~left), len(self._index)
        cells = pairs[:, 0] * p + pairs[:, 1]
        self._untestable.ravel()[cells[found.untestable]] = True
        largest = self._largest.ravel()
        largest[cells] = np.fmax(largest[cells], found.p_values)
        rows = sum(map(len, self._sets)) + np.arange(len(gone))
        for half in (cells[gone], (pairs[:, 1] * p + pairs[:, 0])[gone]):
            self._index.ravel()[half], self.dependent.ravel()[half] = rows, False
        if len(gone):
            self._sets.append(np.sort(found.sets[gone]) if size > 1 else found.sets[gone])
            self._p_values.append(found.p_values[gone])
        return left

    def search(self) -> None:
        """Run the levels of PC-stable."""
        pairs, size = edge_list(np.triu(self.dependent)), 0
        pools = self.examiner.pools(self.required)
        while len(pairs) and size in self.examiner.sizes(pools):
            pairs = pairs[self.thin(pairs, pairs, pools, size)]
            pools, size = self.examiner.pools(self.linked), size + 1
        self.examiner.cut &= self.dependent

    def report(self, contradicted: np.ndarray, **diagnostics: Any) -> dict[str, Any]:
        """The fields of a Graph that the skeleton fills, as keywords."""
        examiner, names = self.examiner, self.examiner.estimate.names
        untestable = self.untestable
        attributes = {"largest_p": self.largest_p}
        if self.required.any():
            attributes["contradicted"] = contradicted | contradicted.T
        cut = named(names, edge_list(np.triu(examiner.cut)))
        found = [
            (named(names, edge_list(contradicted)), "knowledge-contradicted", " -> ", DISAGREE),
            (named(names, edge_list(np.triu(untestable))), "untestable-edges", " - ", _UNTESTED),
            (cut, "search-bounded", " - ", _BOUNDED),
        ]
        return {
            "separations": self.separations(),
            "untestable": untestable,
            "attributes": attributes,
            "forced": tuple(map(tuple, diagnostics["forced"])),
            "diagnostics": {"alpha": examiner.alpha, "tests": examiner.count, "bounded": cut}
            | diagnostics,
            "notes": tuple(note(*parts) for parts in found if parts[0]),
        }


DISAGREE = "The data do not support these required edges, which stay: {}."
_UNTESTED = "These edges stay because there are too few rows for some of their tests: {}."
_BOUNDED = (
    "These pairs had too many conditioning sets, so only the most strongly correlated variables "
    "were tried: {}. Raise the search's option `subsets` to try more."
)


def named(names: tuple[str, ...], rows: np.ndarray) -> list[list[str]]:
    """Rows of variable numbers, as lists of names."""
    return np.array(names, dtype=object)[rows].tolist()


def note(rows: list[list[str]], code: str, link: str, message: str) -> Note:
    """A warning whose message lists the rows of names."""
    variables = tuple(dict.fromkeys(name for row in rows for name in row))
    return Note(code, message.format(listing(map(link.join, rows), 6)), variables)


@contextmanager
def find_skeleton(
    given: SearchInput,
    context: Context,
    alpha: float = ALPHA,
    depth: int | None = None,
    subsets: int = SUBSETS,
    by_number: bool = False,
) -> Iterator[Skeleton]:
    """Yield the skeleton. The progress bar stays open, for any further tests of its examiner."""
    assert given.test is not None
    most = len(given.estimate.names) - 2 if depth is None else depth
    with context.progress("Tests of independence") as advance:
        examiner = Examiner(given.test, given.estimate, alpha, most, subsets, by_number, advance)
        skeleton = Skeleton(examiner, given.constraints)
        skeleton.search()
        yield skeleton
