"""How often the 95% intervals of effects and of edges cover the truth, given the true DAG.

    python benchmarks/accuracy/effects.py --tables 100 --estimator copula

Only pairs with a directed path count: the effect of any other is exactly zero. Intervals from one
table are dependent, so the standard error is taken between tables.
"""

import argparse
import json
import warnings

import numpy as np

import halfseen as hs
from halfseen.graphs import ancestors
from halfseen.partial import partial_correlations


def true_effects(dag, correlations):
    """The sum over directed paths of the products of the standardised weights."""
    weights = np.zeros(dag.shape)
    for j, own in enumerate(dag.T):
        weights[own, j] = np.linalg.solve(correlations[np.ix_(own, own)], correlations[own, j])
    return np.linalg.inv(np.eye(len(dag)) - weights)


def effects_covered(graph, dag, correlations):
    truth = true_effects(dag, correlations)
    for x, y in np.argwhere(ancestors(dag)):
        [row] = graph.effect(graph.names[x], graph.names[y]).table.itertuples()
        yield row.lower <= truth[x, y] <= row.upper


def edges_covered(graph, dag, correlations, least=0):
    for edge in graph.edges.itertuples():
        x, y = graph.pair(edge.source, edge.target)
        query = [x, y, *(k for k in np.flatnonzero(dag[:, y]) if k != x)]
        [truth] = partial_correlations(correlations, graph.estimate.starts, np.array([query]))
        if abs(truth) >= least:
            yield edge.lower <= truth <= edge.upper


def strong_edges_covered(graph, dag, correlations):
    return edges_covered(graph, dag, correlations, least=0.6)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--estimator")
    parser.add_argument("--imputer")
    parser.add_argument("--simulator", type=json.loads, default={}, help='such as {"n": 200}')
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    warnings.simplefilter("ignore", hs.HalfseenWarning)
    methods = {"estimator": options.estimator, "imputer": options.imputer}
    counts = {effects_covered: [], edges_covered: [], strong_edges_covered: []}
    for seed in range(options.first_seed, options.first_seed + options.tables):
        truth = hs.simulate("causal", seed=seed, **options.simulator)
        estimate = hs.correlate(truth.data, seed=seed, jobs=options.jobs, **methods)
        graph = hs.Graph.from_edges(truth.data.columns.to_numpy()[np.argwhere(truth.dag)], estimate)
        for measure, rows in counts.items():
            covered = list(measure(graph, truth.dag, np.asarray(truth.correlations)))
            rows.append((sum(covered), len(covered)))
    for measure, rows in counts.items():
        hits, totals = np.array(rows).T
        share = hits.sum() / totals.sum()
        error = np.linalg.norm(hits - share * totals) / totals.sum()
        print(f"{measure.__name__}: {share:.1%} of {totals.sum()} (standard error {error:.1%})")


if __name__ == "__main__":
    main()
