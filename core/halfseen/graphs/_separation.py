"""d-separation: S separates x from y if every walk between them has a non-collider in S or a
collider outside it. Shachter (1998), Bayes-Ball: the rational pastime, UAI 14."""

from collections.abc import Callable

import numpy as np

from halfseen._base.kernel import kernel, plain
from halfseen.graphs._basics import neighbours


def d_separation(dag: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """A perfect test for a batch of rows (x, y, *S): 1 where S separates x from y, else 0."""
    dag = np.array(dag, dtype=bool, order="C")
    starts, members = neighbours(dag | dag.T)

    def test(queries: np.ndarray) -> np.ndarray:
        queries = plain(queries, np.int64)
        separated = np.ones(len(queries))
        _bounce(dag, starts, members, queries, *np.full((3, 2 * len(dag)), -1), separated)
        return separated

    return test


@kernel
def _bounce(
    dag: np.ndarray,
    starts: np.ndarray,
    members: np.ndarray,
    queries: np.ndarray,
    given: np.ndarray,
    seen: np.ndarray,
    stack: np.ndarray,
    separated: np.ndarray,
) -> None:
    """A state is 2 v + 1 if the ball came to v from a parent, and 2 v otherwise."""
    for q in range(len(queries)):
        for k in range(2, queries.shape[1]):
            given[queries[q, k]] = q
        stack[0] = 2 * queries[q, 0]
        seen[stack[0]], top = q, 1
        while top:
            top -= 1
            v, from_parent = stack[top] // 2, stack[top] % 2 == 1
            if v == queries[q, 1]:
                separated[q] = 0
                break
            for i in range(starts[v], starts[v + 1]):
                w = members[i]
                state = 2 * w + dag[v, w]
                if (from_parent and dag[w, v]) == (given[v] == q) and seen[state] != q:
                    seen[state], stack[top] = q, state
                    top += 1
