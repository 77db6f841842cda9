"""Deciding whether the unshielded triple a - b - c is a collider, from the sets that separate a
and c. It is one if b is

    standard       not in the set that removed the edge a - c
    conservative   in none of the sets; in some but not all, the triple is ambiguous
    majority       in fewer than half of them; in exactly half, the triple is ambiguous
    max-p          not in the set with the largest p-value

The last three try every subset of the neighbours of a, and of c.

Ramsey, Zhang and Spirtes (2006), Adjacency-faithfulness and conservative causal inference, UAI 22.
Colombo and Maathuis (2014), Order-independent constraint-based causal structure learning, JMLR 15.
Ramsey (2016), Improving accuracy and scalability of the PC algorithm by maximizing p-value.
"""

from dataclasses import dataclass

import numpy as np

from halfseen.graphs import unshielded
from halfseen.plugin import kernel
from halfseen_builtins.engines.constraint.skeleton import Rule, Skeleton, named

_TINY = 1e-300


@dataclass(frozen=True)
class Triples:
    """The unshielded triples as `rows` (a, b, c), sorted by b, and what the tests say of each.

    `verdict` is 1 for a collider, -1 for a non-collider and 0 if ambiguous. `weight` is how sure
    that is: the log ratio of the best p-values of a and c, with b and without it.
    """

    rows: np.ndarray
    verdict: np.ndarray
    weight: np.ndarray

    def where(self, verdict: int) -> np.ndarray:
        return self.rows[self.verdict == verdict]

    def by_name(self, names: tuple[str, ...], shown: np.ndarray) -> dict[str, list[list[str]]]:
        """The colliders that the tests found and the graph has `shown`, those that it has not,
        those that it shows without their word, and the ambiguous triples."""
        found = self.verdict == 1
        groups = {
            "colliders": found & shown,
            "overruled": found & ~shown,
            "forced": shown & ~found,
            "ambiguous": self.verdict == 0,
        }
        return {key: named(names, self.rows[chosen]) for key, chosen in groups.items()}


def classify(skeleton: Skeleton, rule: Rule, recorded: bool = False) -> Triples:
    """Apply `rule`. With `recorded`, the set that removed an edge decides its triples wherever no
    set of neighbours separates the pair, as happens with hidden causes."""
    rows = unshielded(skeleton.edges, skeleton.apart)
    found = skeleton.separations()
    row = found.index[rows[:, 0], rows[:, 2]]
    inside = skeleton.middle_separates(rows).astype(int)
    votes, best = np.zeros((len(rows), 2)), np.zeros((len(rows), 2))
    best[np.arange(len(rows)), inside] = found.p_values[row]
    verdict = 1 - 2 * inside
    if rule == "standard":
        return Triples(rows, verdict, found.p_values[row] / skeleton.examiner.alpha)
    _tally(skeleton, rows, votes, best)
    score = best if rule == "max-p" else votes if rule == "majority" else np.sign(votes)
    voted = np.sign(score[:, 0] - score[:, 1]).astype(int)
    verdict = np.where(score.any(axis=1) | (not recorded), voted, verdict)
    logs = np.log(np.maximum(best, _TINY))
    return Triples(rows, verdict, np.abs(logs[:, 0] - logs[:, 1]))


def _tally(skeleton: Skeleton, rows: np.ndarray, votes: np.ndarray, best: np.ndarray) -> None:
    """Count the separating sets and find the largest p-value, without b (column 0) and with it."""
    examiner, p = skeleton.examiner, len(skeleton.required)
    ends = rows[:, 0] * p + rows[:, 2]
    order = np.argsort(ends)
    keys, first = np.unique(ends[order], return_index=True)
    pairs, first = np.column_stack(np.divmod(keys, p)), np.r_[first, len(rows)]
    pools = examiner.pools(skeleton.linked)
    for size in examiner.sizes(pools):
        for batch in examiner.batches(pairs, pairs, pools, size):
            _count(*batch, examiner.alpha, first, order, rows, votes, best)


@kernel
def _count(
    owners: np.ndarray,
    queries: np.ndarray,
    p: np.ndarray,
    alpha: float,
    first: np.ndarray,
    order: np.ndarray,
    rows: np.ndarray,
    votes: np.ndarray,
    best: np.ndarray,
) -> None:
    for q in range(len(owners)):
        for k in range(first[owners[q]], first[owners[q] + 1]):
            t, inside = order[k], 0
            for i in range(2, queries.shape[1]):
                inside += queries[q, i] == rows[t, 1]
            votes[t, inside] += p[q] >= alpha
            if p[q] > best[t, inside]:
                best[t, inside] = p[q]
