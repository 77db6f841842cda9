"""The orientation rules that are complete for hidden causes without selection bias. Each settles
the circle at a's end of a o-* b, where * is any mark:

    1.  a -> b   if c *-> a, with c and b apart
    2.  a <-* b  if b -> c *-> a, or b *-> c -> a
    3.  a <-* b  if c *-> a <-* d and c *-o b o-* d, with c and d apart
    4.  on a discriminating path d *-> ... <-> c <-* a o-* b: a -> b if a helped to separate d
        from b, and c <-> a <-> b if not
    8.  a -> b   if a o-> b and a -> c -> b
    9.  a -> b   if a o-> b and an uncovered possibly directed path a, c, ..., b has c, b apart
    10. a -> b   if a o-> b and two such paths, whose first steps are apart, reach two parents of b

Zhang (2008), On the completeness of orientation rules for causal discovery in the presence of
latent confounders and selection bias, Artificial Intelligence 172.
"""

from collections.abc import Iterator

import numpy as np

from halfseen.graphs import ARROW, CIRCLE, TAIL, edge_list, neighbours
from halfseen.plugin import Separations, kernel


def orient(marks: np.ndarray, apart: np.ndarray, found: Separations) -> Iterator[np.ndarray]:
    """Apply the rules to `marks` in place, yielding each discriminating path before it is used."""
    graph = (marks, apart, *neighbours(marks))
    scratch = np.full((4, len(graph[-1]) + len(marks)), -1)
    while True:
        circles = edge_list(marks == CIRCLE)
        if _near_rules(circles, *graph):
            continue
        if length := _discriminating_path(circles, *graph, scratch):
            path = scratch[2, :length].copy()
            yield path
            c, a, b = path[-3:]
            collider = a not in (found.of(path[0], b) or ())
            marks[b, a], marks[a, b] = ARROW if collider else TAIL, ARROW
            if collider and marks[c, a] == CIRCLE:
                marks[c, a] = ARROW
        elif not _path_rules(circles, *graph, scratch):
            return


@kernel(_nrt=False)
def _near_rules(
    circles: np.ndarray, m: np.ndarray, apart: np.ndarray, starts: np.ndarray, members: np.ndarray
) -> bool:
    """Rules 1, 2, 3 and 8; say whether any applied."""
    changed = False
    for e in range(len(circles)):
        b, a = circles[e, 0], circles[e, 1]
        head = tail = False
        for i in range(starts[a], starts[a + 1]):
            c = members[i]
            if m[c, a] == TAIL:
                tail |= (m[a, b] == ARROW) & (m[b, c] == TAIL)
            elif m[c, a] == ARROW:
                tail |= apart[c, b]
                head |= (m[b, c] == ARROW) & ((m[c, b] == TAIL) | (m[a, c] == TAIL))
                for j in range(i + 1, starts[a + 1] if m[c, b] == CIRCLE else 0):
                    d = members[j]
                    head |= (m[d, a] == ARROW) & (m[d, b] == CIRCLE) & apart[c, d]
        if m[b, a] == CIRCLE and (head or tail):
            changed = True
            m[b, a] = ARROW if head else TAIL
            if not head:
                m[a, b] = ARROW
    return changed


@kernel(_nrt=False)
def _discriminating_path(
    circles: np.ndarray,
    m: np.ndarray,
    apart: np.ndarray,
    starts: np.ndarray,
    members: np.ndarray,
    scratch: np.ndarray,
) -> int:
    """Write a shortest path d, ..., c, a, b for some circle to `scratch[2]`; return its length."""
    towards, queue, path = scratch[0], scratch[1], scratch[2]
    for e in range(len(circles)):
        b, a = circles[e, 0], circles[e, 1]
        for v in range(len(m)):
            towards[v] = -1
        towards[a], queue[0], first, last = b, a, 0, 1
        while first < last:
            v = queue[first]
            first += 1
            for i in range(starts[v], starts[v + 1]):
                w = members[i]
                if towards[w] >= 0 or w == b or (v != a and m[w, v] != ARROW):
                    continue
                if m[v, w] == ARROW and m[b, w] == TAIL:
                    towards[w], queue[last] = v, w
                    last += 1
                elif v != a and apart[w, b]:
                    path[0], length = w, 1
                    while v >= 0:
                        path[length], v = v, towards[v]
                        length += 1
                    return length
    return 0


@kernel(_nrt=False)
def _path_rules(
    circles: np.ndarray,
    m: np.ndarray,
    apart: np.ndarray,
    starts: np.ndarray,
    members: np.ndarray,
    scratch: np.ndarray,
) -> bool:
    """Rules 9 and 10; say whether either applied."""
    changed, reached, stamp = False, scratch[3], 0
    for i in range(len(members)):
        scratch[0, i] = -1
    for e in range(len(circles)):
        b, a = circles[e, 0], circles[e, 1]
        for i in range(starts[a], starts[a + 1] if m[a, b] == ARROW else 0):
            c, stamp = members[i], stamp + 1
            reached[i] = -1
            if c == b or m[c, a] == ARROW:
                continue
            arrives, reached[i] = _follow(a, c, b, m, apart, starts, members, scratch, stamp)
            applies = arrives & apart[c, b]
            for j in range(starts[a], i if reached[i] >= 0 else 0):
                two = (reached[j] != reached[i]) | (reached[i] == len(m))
                applies |= (reached[j] >= 0) & two & apart[c, members[j]]
            if applies:
                m[b, a], changed = TAIL, True
                break
    return changed


@kernel(helper=True, _nrt=False)
def _follow(
    a: int,
    c: int,
    b: int,
    m: np.ndarray,
    apart: np.ndarray,
    starts: np.ndarray,
    members: np.ndarray,
    scratch: np.ndarray,
    stamp: int,
) -> tuple[bool, int]:
    """Follow the uncovered possibly directed paths that begin a, c. Say whether one arrives at b,
    and which parent of b they reach: -1 for none, and the number of variables for several."""
    seen, source, stack = scratch[0], scratch[1], scratch[2]
    arrives, parent = False, -1
    source[0], stack[0], top = a, c, 1
    while top:
        top -= 1
        u, v = source[top], stack[top]
        if m[b, v] == TAIL:
            parent = v if parent < 0 or parent == v else len(m)
        for i in range(starts[v], starts[v + 1]):
            w = members[i]
            if apart[u, w] and w != a and m[w, v] != ARROW and seen[i] != stamp:
                arrives |= w == b
                seen[i], source[top], stack[top] = stamp, v, w
                top += w != b
    return arrives, parent
