"""IDA: the possible effects of 20 causes on one outcome, from a CPDAG and its correlations.

pcalg's `idaFast` is the peer, since its `ida` also validates the whole graph in every call.
"""

from functools import partial

import numpy as np
from harness import Case, in_r

import halfseen as hs


def graph_of(p):
    truth = hs.simulate("causal", p=p, n=50, degree=3, seed=0)
    return hs.Graph.from_edges(truth.graph.edges, hs.Estimate.from_matrix(truth.correlations, 1000))


def ours(p):
    graph = graph_of(p)
    return lambda: [graph.effect(cause, graph.names[20]) for cause in graph.names[:20]]


def pcalg(p):
    graph = graph_of(p)
    setup = 'dimnames(A) <- list(1:nrow(A), 1:nrow(A)); g <- as(t(A), "graphNEL")'
    code = "lapply(1:20, function(x) idaFast(x, 21, R, g))"
    return in_r("pcalg", code, setup, A=graph.to_pcalg(), R=graph.estimate.correlations)


def same_effects(ours, theirs):
    apart = (
        abs(np.subtract.outer(found.table["effect"].to_numpy(), np.ravel(values)))
        for found, values in zip(ours, theirs, strict=True)
    )
    return all(max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < 1e-9 for gaps in apart)


CASES = [
    Case(f"IDA, p={p}", partial(ours, p), {"R pcalg": partial(pcalg, p)}, same_effects)
    for p in (30, 300)
]
