"""FCI and RFCI: the partial ancestral graph (PAG) of variables that may share hidden causes.

An arrowhead at b on the edge a *-> b says that b is no cause of a, a tail says that it is one,
and a circle that the data do not tell. Selection bias is assumed away.

Spirtes, Glymour and Scheines (2000), Causation, Prediction, and Search.
Zhang (2008), On the completeness of orientation rules for causal discovery in the presence of
latent confounders and selection bias, Artificial Intelligence 172.
Colombo, Maathuis, Kalisch and Richardson (2012), Learning high-dimensional directed acyclic graphs
with latent and selection variables, Annals of Statistics 40.
"""

from typing import Literal

import numpy as np
from pydantic import Field

from halfseen.graphs import ARROW, CIRCLE, TAIL, ancestors, edge_list
from halfseen.plugin import Constraints, Context, Graph, SearchInput
from halfseen_builtins.engines.constraint.colliders import Triples, classify
from halfseen_builtins.engines.constraint.pag_rules import orient
from halfseen_builtins.engines.constraint.possible_d_sep import (
    confirm_triples,
    separate_by_d_sep,
    separate_within,
)
from halfseen_builtins.engines.constraint.skeleton import (
    Skeleton,
    SkeletonSearch,
    find_skeleton,
    named,
    note,
)

_WITHDRAWN = (
    "The tests conflict: with these edges a variable would cause one that, by an arrowhead, it "
    "does not. Their tails were turned into circles: {}."
)


class FCI(SkeletonSearch):
    """The fast causal inference algorithm, which allows for hidden common causes."""

    name = "fci"
    citation = (
        "Spirtes, Glymour and Scheines (2000). Causation, Prediction, and Search. MIT Press.\n"
        "Zhang (2008). On the completeness of orientation rules for causal discovery in the "
        "presence of latent confounders and selection bias. Artificial Intelligence 172.\n"
        "Colombo, Maathuis, Kalisch and Richardson (2012). Learning high-dimensional directed "
        "acyclic graphs with latent and selection variables. Annals of Statistics 40."
    )

    mode: Literal["full", "rfci"] = Field(
        "full", description="`rfci` tests less, and may keep an edge that `full` removes"
    )

    def search(self, given: SearchInput, context: Context) -> Graph:
        names, known = given.estimate.names, given.constraints
        with find_skeleton(given, context, self.alpha, self.depth, self.subsets) as skeleton:
            triples, marks = self._settle(skeleton)
        contradicted = skeleton.unsupported
        if skeleton.required.any():
            unaided, apart = _start(skeleton, triples, Constraints.none(len(names)))
            list(orient(unaided, apart, skeleton.separations()))
            contradicted |= known.required & (unaided.T == ARROW)
        withdrawn = _conflicting_tails(marks) & ~known.required
        marks[withdrawn.T] = CIRCLE
        a, b, c = triples.rows.T
        shown = (marks[a, b] == ARROW) & (marks[c, b] == ARROW)
        doubted = named(names, edge_list(withdrawn))
        fields = skeleton.report(contradicted, withdrawn=doubted, **triples.by_name(names, shown))
        if doubted:
            fields["notes"] += (note(doubted, "withdrawn", " -> ", _WITHDRAWN),)
        return Graph(names, marks, "pag", **fields)

    def _settle(self, skeleton: Skeleton) -> tuple[Triples, np.ndarray]:
        """Remove the remaining false edges and orient. In RFCI a discriminating path is tested
        before it is used, and if it loses an edge the orientation starts again."""
        while True:
            confirm_triples(skeleton)
            if self.mode == "full":
                separate_by_d_sep(skeleton)
            triples = classify(skeleton, self.colliders, recorded=True)
            marks, apart = _start(skeleton, triples, skeleton.constraints)
            paths = orient(marks, apart, skeleton.separations())
            if not any(self.mode == "rfci" and _breaks(skeleton, path) for path in paths):
                return triples, marks


def _start(
    skeleton: Skeleton, triples: Triples, known: Constraints
) -> tuple[np.ndarray, np.ndarray]:
    """The marks that knowledge and colliders give, and the pairs that the rules may take as apart:
    not the ends of a triple that is ambiguous, or a collider that the knowledge rules out."""
    edges, apart = skeleton.edges, skeleton.apart
    causes = edges & (ancestors(known.required) if known.required.any() else False)
    marks = np.ascontiguousarray(edges * np.int8(CIRCLE))
    a, b, c = triples.rows.T
    drawn = (triples.verdict == 1) & ~(causes[b, a] | causes[b, c])
    marks[a[drawn], b[drawn]] = marks[c[drawn], b[drawn]] = ARROW
    marks[causes | (edges & known.banned.T)] = ARROW
    marks[causes.T] = TAIL
    unsure = (triples.verdict >= 0) & ~drawn
    apart[a[unsure], c[unsure]] = apart[c[unsure], a[unsure]] = False
    return marks, apart


def _breaks(skeleton: Skeleton, path: np.ndarray) -> bool:
    """Remove any edge of `path` that falls to a subset of what separated the path's ends."""
    found = skeleton.separations()
    pairs = np.sort(np.column_stack([path[:-1], path[1:]]))
    sets = np.tile(found.sets[found.index[path[0], path[-1]]], (len(pairs), 1))
    return separate_within(skeleton, pairs, sets)


def _conflicting_tails(marks: np.ndarray) -> np.ndarray:
    """The directed edges on a path from i to j, where an edge j *-> i denies that there is one."""
    directed = marks.T == TAIL
    reach = ancestors(directed) | np.eye(len(marks), dtype=bool)
    i, j = edge_list(reach & (marks.T == ARROW)).T
    between = reach[i].T.astype(np.float32) @ reach[:, j].T.astype(np.float32)
    return directed & (between > 0)
