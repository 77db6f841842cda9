"""PC-stable: remove x - y where some set S of neighbours gives p(x, y | S) >= alpha, direct the
unshielded colliders, and apply Meek's rules.

Spirtes, Glymour and Scheines (2000), Causation, Prediction, and Search.
Colombo and Maathuis (2014), Order-independent constraint-based causal structure learning, JMLR 15.
"""

from typing import Any, Literal

import numpy as np
from pydantic import Field

from halfseen.graphs import ARROW, TAIL, edge_list
from halfseen.plugin import Context, Graph, Note, SearchInput
from halfseen_builtins.engines.constraint.colliders import classify
from halfseen_builtins.engines.constraint.conflicts import known_arrows, mark, resolve
from halfseen_builtins.engines.constraint.skeleton import SkeletonSearch, find_skeleton, named, note

_CYCLE = "These edges were left out, as their one allowed direction would close a cycle: {}."


class PC(SkeletonSearch):
    """The order-independent PC algorithm, which assumes no hidden common causes."""

    name = "pc"
    citation = (
        "Spirtes, Glymour and Scheines (2000). Causation, Prediction, and Search. MIT Press.\n"
        "Colombo and Maathuis (2014). Order-independent constraint-based causal structure "
        "learning. Journal of Machine Learning Research 15."
    )

    conflicts: Literal["resolve", "mark"] = Field(
        "resolve", description="Return a valid CPDAG, or show conflicts as bidirected edges"
    )

    def search(self, given: SearchInput, context: Context) -> Graph:
        names, known, marking = given.estimate.names, given.constraints, self.conflicts == "mark"
        bounds = (self.alpha, self.depth, self.subsets)
        with find_skeleton(given, context, *bounds, by_number=marking) as skeleton:
            skeleton.ruled_out = known.absent | (known.banned & known.banned.T)
            arrows, cyclic = known_arrows(skeleton.edges, known)
            skeleton.ruled_out |= cyclic | cyclic.T
            triples = classify(skeleton, self.colliders)
        edges, apart, orient = skeleton.edges, skeleton.apart, mark if marking else resolve
        tails = orient(edges, apart, arrows, triples)
        contradicted = skeleton.unsupported
        if skeleton.required.any():
            unaided = orient(edges, apart, np.zeros(edges.shape, bool), triples)
            contradicted |= known.required & unaided.T & ~unaided
        a, b, c = triples.rows.T
        verdicts = triples.by_name(names, shown=~(tails[b, a] | tails[b, c]))
        fields = skeleton.report(contradicted, **verdicts)
        fields["notes"] += () if marking else _overruled(verdicts)
        if cyclic.any():
            left_out = named(names, edge_list(cyclic))
            fields["notes"] += (note(left_out, "knowledge-cycle", " -> ", _CYCLE),)
        marks = edges * np.int8(ARROW) + tails.T * np.int8(TAIL - ARROW)
        return Graph(names, marks, "pattern" if marking else "cpdag", **fields)


def _overruled(verdicts: dict[str, Any]) -> tuple[Note, ...]:
    rows = verdicts["overruled"] + verdicts["forced"]
    if not rows:
        return ()
    message = (
        f"The tests' verdicts on {len(rows)} of the triples conflict with stronger ones or with "
        "the knowledge, and were overruled: {}. Trust the arrows there less; the graph's "
        "diagnostics list them all, as 'overruled' and 'forced'."
    )
    return (note(rows, "overruled", " - ", message),)
