"""IDA: the possible effects of 20 causes on one outcome, from a CPDAG and its correlations. And
`effect` on a table with gaps, beside mice and `glm` with as many imputations.

pcalg's `idaFast` is the peer, since its `ida` also validates the whole graph in every call.
"""

from functools import partial

import numpy as np
import pandas as pd
from harness import Case, in_r

import halfseen as hs

COVARIATES = [f"z{j}" for j in range(8)]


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


def patients(n, kind):
    """Eight covariates, of which four are binary and four lack a fifth of their values."""
    rng = np.random.default_rng(0)
    z = rng.standard_normal((n, 8)) + 0.5 * rng.standard_normal((n, 1))
    z[:, 4:] = z[:, 4:] > 0
    x = z[:, ::2].sum(axis=1) / 2 + rng.logistic(size=n) > 0.5
    y = 1.5 * x + z.sum(axis=1) / 2 + rng.logistic(size=n) - 1.5
    z[:, 2:6][rng.random((n, 4)) < 0.2] = np.nan
    return pd.DataFrame(z, columns=COVARIATES).assign(
        x=1.0 * x, y=1.0 * (y > 0) if kind == "binary" else y
    )


def adjusted(n, kind):
    """This includes finding the graph, which judges the given set."""
    return partial(hs.effect, patients(n, kind), "x", "y", adjust=COVARIATES)


def mice(n, kind):
    setup = """d <- as.data.frame(D); names(d)[9:10] <- c("x", "y")
        d[5:8] <- lapply(d[5:8], factor); family <- if (B) binomial else gaussian"""
    code = """filled <- complete(mice(d, m = M, printFlag = FALSE), "all")
        mean(vapply(filled, function(one) {
            fit <- glm(y ~ ., family, one)
            at <- function(value) mean(predict(fit, transform(one, x = value), type = "response"))
            at(1) - at(0)
        }, 0))"""
    count = adjusted(n, kind)().imputations
    return in_r("mice", code, setup, D=patients(n, kind), M=count, B=kind == "binary")


CASES = [
    Case(f"IDA, p={p}", partial(ours, p), {"R pcalg": partial(pcalg, p)}, same_effects)
    for p in (30, 300)
] + [
    Case(
        f"An effect on a {kind} outcome, {n:,} x 10",
        partial(adjusted, n, kind),
        {"R mice and glm": partial(mice, n, kind)},
        lambda ours, theirs: abs(ours.contrasts["estimate"][0] / theirs[0] - 1) < 0.1,
    )
    for n in (1000, 50_000)
    for kind in ("continuous", "binary")
]
