"""IDA: the possible effects of 20 causes on one outcome, from a CPDAG and its correlations."""

from functools import partial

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
    code = "for (x in 1:20) ida(x, 21, R, g)"
    return in_r("pcalg", code, setup, A=graph.to_pcalg(), R=graph.estimate.correlations)


CASES = [
    Case(f"IDA, p={p}", 2, partial(ours, p), {"R pcalg": partial(pcalg, p)}) for p in (30, 300)
]
