"""The adjustment sets of IDA: a cause's parents, over the DAGs of a class.

Maathuis, Kalisch and Bühlmann (2009), Estimating high-dimensional intervention effects from
observational data. Under background knowledge, some undirected neighbours of x can be its
parents if they are all adjacent and no child of x points at one of them: Fang and He (2020), IDA
with background knowledge.
"""

from collections.abc import Iterator

import numpy as np

from halfseen._results.estimate import square
from halfseen.graphs import meek

Adjustment = tuple[int, ...] | None


def adjustments(
    pdag: np.ndarray, unknown: np.ndarray, x: int, y: int
) -> Iterator[tuple[bytes, Adjustment]]:
    """For each possible set of parents of x in a maximally oriented `pdag`, smallest first: a key
    that is equal where the effect on y is, and the set, or None where no path leads to y.

    The pairs in `unknown` lack an edge without evidence, so they may be parents together.
    """
    near = np.flatnonzero(reaching(pdag, [x, y]))  # no other variable bears on the effect
    pdag, unknown = square(pdag, near), square(unknown, near)
    x, y = near.searchsorted([x, y])
    for chosen in _possible_parents(pdag, unknown, x):
        oriented = pdag.copy()
        oriented[x, chosen] = False
        oriented[:, x] &= ~oriented[x]
        oriented = meek(oriented, unknown)
        below = reaching(oriented.T, [x])
        first_steps = oriented[x] & reaching(oriented & below[:, None], [y])
        yield first_steps.tobytes(), tuple(near[oriented[:, x]]) if below[y] else None


def reaching(arcs: np.ndarray, ends: list[int]) -> np.ndarray:
    """The mask of `ends` and of the variables from which `arcs` lead to one."""
    found = np.zeros(len(arcs), dtype=bool)
    new = np.isin(np.arange(len(arcs)), ends)
    while new.any():
        found |= new
        new = arcs[:, new].any(axis=1) & ~found
    return found


def _possible_parents(pdag: np.ndarray, unknown: np.ndarray, x: int) -> Iterator[list[int]]:
    """The sets of undirected neighbours of x that point at it in some DAG."""
    adjacent, directed = pdag | pdag.T | unknown, pdag & ~pdag.T
    neighbours = np.flatnonzero(pdag[x] & pdag[:, x])
    # A neighbour's parents must be parents too, so putting those first lets sets grow in order.
    before = [reaching(directed, [k]).sum() for k in neighbours]
    neighbours = neighbours[np.argsort(before, kind="stable")]
    sets: list[tuple[list[int], int]] = [([], 0)]
    for chosen, start in sets:  # the list grows as it is read
        yield chosen
        children = pdag[x].copy()
        children[chosen] = False
        for place, k in enumerate(neighbours[start:], start + 1):
            if adjacent[k, chosen].all() and not (children & directed[:, k]).any():
                sets.append(([*chosen, k], place))
