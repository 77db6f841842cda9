"""Asking a test about pairs of variables, given every subset of a pool, in batches.

A kernel writes the next few queries of each live pair, Python calls the test, and the quota grows
from round to round: a pair that separates early wastes little, and one that does not takes few
rounds.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from math import comb

import numpy as np

from halfseen.graphs import edge_list
from halfseen.plugin import Batch, Estimate, kernel, plain

_BATCH = 1 << 14  # the most queries in one call of the test
_ROUND = 1 << 9  # about as many queries as cost the same as a round's own overhead
_GROWTH = 1.3


@dataclass(frozen=True)
class Pools:
    """Lists of variables to condition on: pool i is `members[starts[i]:starts[i + 1]]`."""

    starts: np.ndarray
    members: np.ndarray

    @classmethod
    def of(cls, owners: np.ndarray, members: np.ndarray, count: int) -> "Pools":
        """From the sorted pool number of each member."""
        return cls(np.searchsorted(owners, np.arange(count + 1)), np.ascontiguousarray(members))

    @property
    def lengths(self) -> np.ndarray:
        return self.starts[1:] - self.starts[:-1]

    @property
    def owners(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.starts) - 1), self.lengths)

    def first(self, most: int) -> "Pools":
        """The first `most` members of each pool."""
        owners = self.owners
        keep = np.arange(len(owners)) - self.starts[owners] < most
        return Pools.of(owners[keep], self.members[keep], len(self.starts) - 1)

    def by_number(self) -> "Pools":
        return Pools(self.starts, self.members[np.lexsort((self.members, self.owners))])


@dataclass(frozen=True)
class Answers:
    """For each pair, the largest p-value up to the first independence (-1 if none was had), the
    set that gave it, and whether any query was untestable."""

    p_values: np.ndarray
    sets: np.ndarray
    untestable: np.ndarray


@dataclass(eq=False)
class Examiner:
    """Puts queries to `test`, and counts them.

    No set has more than `depth` members. A pool with more than `subsets` subsets up to the size
    in hand is cut to its strongest members, and `cut` marks the pairs that this happened to.
    Subsets come strongest first, or in the order of their variable numbers if `by_number`.
    """

    test: Batch
    estimate: Estimate
    alpha: float
    depth: int
    subsets: int
    by_number: bool
    advance: Callable[[int], None]
    count: int = 0

    def __post_init__(self) -> None:
        self.cut = np.zeros(self.estimate.sizes.shape, dtype=bool)

    def ask(self, queries: np.ndarray) -> np.ndarray:
        p = plain(self.test(queries))
        self.count += len(p)
        self.advance(len(p))
        return p

    def pools(self, rows: np.ndarray, of: np.ndarray | None = None) -> Pools:
        """A pool for each boolean row i, ranked by correlation with variable i or pair `of[i]`."""
        owners, members = edge_list(rows).T
        first = self.estimate.blocks.first
        own = first[owners[None] if of is None else of[owners].T]
        strength = np.abs(self.estimate.correlations[own, first[members]]).mean(axis=0)
        if self.estimate.nominal:  # no one entry speaks for these, so they come first
            strength[self.estimate.blocks.widths[members] > 1] = 1
        return Pools.of(owners, members[np.argsort(2 * owners - strength)], len(rows))

    def sizes(self, pools: Pools) -> range:
        """The sizes of the sets that may be drawn from `pools`."""
        return range(min(self.depth, pools.lengths.max(initial=0), self.subsets.bit_length()) + 1)

    def first_independence(
        self, pairs: np.ndarray, sides: np.ndarray, pools: Pools, size: int
    ) -> Answers:
        """Try each pair with the sets of one `size` from its pools, until one separates it."""
        count = len(pairs)
        found = Answers(
            np.full(count, -1.0), np.full((count, size), -1, np.int16), np.zeros(count, bool)
        )
        done = np.zeros(count, bool)
        for batch in self.batches(pairs, sides, pools, size, done):
            _record(*batch, self.alpha, found.p_values, found.sets, found.untestable, done)
        return found

    def batches(
        self,
        pairs: np.ndarray,
        sides: np.ndarray,
        pools: Pools,
        size: int,
        done: np.ndarray | None = None,
    ) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        """Yield the pair numbers, queries and p-values for subsets of the one or two pools in
        each pair's row of `sides`.

        A pair is dropped once the caller sets its entry of `done`. Without `done`, every subset
        is tried, and one that lies in both pools counts twice.
        """
        pools = self._bounded(pairs, sides, pools, size)
        pairs, sides = np.ascontiguousarray(pairs), np.ascontiguousarray(sides)
        every = done is None
        done = np.zeros(len(pairs), bool) if done is None else done
        state = np.zeros((len(pairs), size + 1), np.int32)
        live, quota = np.arange(len(pairs)), float(_BATCH if every else 1)
        while len(live):
            quota = min(max(quota, _ROUND / len(live)), _BATCH)
            work = (pairs, sides, pools.starts, pools.members, every, round(quota), state)
            waiting = live
            while len(waiting):
                room = min(_BATCH, len(waiting) * round(quota))
                owners, queries = np.empty(room, np.int64), np.empty((room, size + 2), np.int64)
                served, count = _write(waiting, *work, owners, queries)
                waiting = waiting[served:]
                if count:
                    yield owners[:count], queries[:count], self.ask(queries[:count])
            live, quota = live[~done[live] & (state[live, size] < sides.shape[1])], quota * _GROWTH

    def _bounded(self, pairs: np.ndarray, sides: np.ndarray, pools: Pools, size: int) -> Pools:
        most = _largest_pool(size, self.subsets)
        if size and (over := pools.lengths > max(most, size - 1)).any():
            x, y = pairs[over[sides].any(axis=1)].T
            self.cut[x, y] = self.cut[y, x] = True
            pools = pools.first(most)
        return pools.by_number() if size and self.by_number else pools


@cache
def _largest_pool(size: int, subsets: int) -> int:
    """The most members with which a pool has no more than `subsets` subsets up to `size`."""
    if size < 2:
        return subsets - 1
    members = 0
    while sum(comb(members + 1, k) for k in range(size + 1)) <= subsets:
        members += 1
    return members


@kernel
def _write(
    live: np.ndarray,
    pairs: np.ndarray,
    sides: np.ndarray,
    starts: np.ndarray,
    members: np.ndarray,
    repeats: bool,
    quota: int,
    state: np.ndarray,
    owners: np.ndarray,
    queries: np.ndarray,
) -> tuple[int, int]:
    """Write up to `quota` queries for each live pair; return how many pairs and queries fitted.

    Member i of a pair's next subset is at place i + state[i] of the pool on side state[size].
    """
    size, count = queries.shape[1] - 2, 0
    for served in range(len(live)):
        if count == len(owners):
            return served, count
        t, stop = live[served], count + quota
        x, y = pairs[t, 0], pairs[t, 1]
        while count < stop and count < len(owners) and state[t, size] < sides.shape[1]:
            pool = sides[t, state[t, size]]
            slack = starts[pool + 1] - starts[pool] - size
            if slack >= 0:
                usable, new = True, repeats or state[t, size] == 0
                for i in range(size):
                    z = queries[count, 2 + i] = members[starts[pool] + i + state[t, i]]
                    usable &= (z != x) & (z != y)
                    if not new:
                        new = True
                        for j in range(starts[sides[t, 0]], starts[sides[t, 0] + 1]):
                            new &= members[j] != z
                owners[count], queries[count, 0], queries[count, 1] = t, x, y
                count += usable & new
            i = size - 1
            while i >= 0 and state[t, i] >= slack:
                i -= 1
            step = state[t, i] + 1 if i >= 0 else 0
            for j in range(i if i >= 0 else 0, size):
                state[t, j] = step
            if i < 0:
                state[t, size] += 1 if size or repeats else 2
    return len(live), count


@kernel
def _record(
    owners: np.ndarray,
    queries: np.ndarray,
    p: np.ndarray,
    alpha: float,
    largest: np.ndarray,
    sets: np.ndarray,
    untestable: np.ndarray,
    done: np.ndarray,
) -> None:
    for q in range(len(owners)):
        t = owners[q]
        untestable[t] |= p[q] != p[q]
        if p[q] > largest[t] and not done[t]:
            largest[t], done[t] = p[q], p[q] >= alpha
            for i in range(sets.shape[1]):
                sets[t, i] = queries[q, 2 + i]
