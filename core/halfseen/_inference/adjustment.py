"""The adjustment sets of IDA: one set of the cause's parents for each possible effect.

The effect of x on y is the same in every DAG of a class unless a possibly causal path from x to y
starts with an undirected edge. Directing the first edge of the shortest such path each way, again
and again, splits the class into the fewest parts with one effect each. Background knowledge needs
no special care, as every part is itself a maximally oriented PDAG.

Maathuis, Kalisch and Bühlmann (2009), Estimating high-dimensional intervention effects from
observational data. Guo and Perković (2021), Minimal enumeration of all possible total effects in a
Markov equivalence class.
"""

from collections.abc import Iterator

import numpy as np

from halfseen.graphs import apart_pairs, meek
from halfseen.linalg import square

Adjustment = tuple[int, ...] | None
"""The variables to adjust for, or None where no path leads from the cause to the outcome."""


def adjustments(pdag: np.ndarray, unknown: np.ndarray, x: int, y: int) -> Iterator[Adjustment]:
    """`pdag` is maximally oriented, and the pairs in `unknown` lack an edge without evidence."""
    near = np.flatnonzero(reaching(pdag, [x, y]))  # no other variable bears on the effect
    parts, unknown = [square(pdag, near)], square(unknown, near)
    x, y = near.searchsorted([x, y])
    pathless = False
    while parts:
        part = parts.pop()
        lengths = _path_lengths(part, x, y)
        undecided = np.where(part[x] & part[:, x], lengths, np.inf)
        if np.isfinite(undecided.min()):
            for arc in ((x, undecided.argmin()), (undecided.argmin(), x)):
                directed = part.copy()
                directed[arc] = False
                parts.append(meek(directed, unknown))
        elif np.isfinite(lengths[part[x]]).any():
            yield tuple(near[part[:, x] & ~part[x]])
        else:
            pathless = True
    if pathless:
        yield None


def reaching(arcs: np.ndarray, ends: list[int]) -> np.ndarray:
    """The mask of `ends` and of the variables from which `arcs` lead to one."""
    found, new = np.zeros((2, len(arcs)), dtype=bool)
    new[ends] = True
    while new.any():
        found |= new
        new = arcs[:, new].any(axis=1) & ~found
    return found


def _path_lengths(pdag: np.ndarray, x: int, y: int) -> np.ndarray:
    """Each variable's distance to y on a possibly causal path that avoids x and its parents.

    Only unshielded paths are followed, since on those no variable can point at an earlier one.
    """
    allowed = pdag[x] | ~pdag[:, x]
    allowed[x] = False
    unused, apart = pdag & allowed & allowed[:, None], apart_pairs(pdag)
    lengths = np.where(allowed & (np.arange(len(pdag)) == y), 0, np.inf)
    arcs, length = [(u, y) for u in unused[:, y].nonzero()[0]], 1
    unused[y] = False
    while arcs:
        before = []
        for u, v in arcs:
            lengths[u] = min(lengths[u], length)
            sources = np.flatnonzero(unused[:, u] & apart[v])
            unused[sources, u] = False
            before += [(t, u) for t in sources]
        arcs, length = before, length + 1
    return lengths
