from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.effects import exact, weights_of

import halfseen as hs
from halfseen.graphs import essential, topological_order
from halfseen.plugin import Constraints


def colliders(dag):
    apart = ~(dag | dag.T | np.eye(len(dag), dtype=bool))
    return dag[:, None, :] & dag[None, :, :] & apart[:, :, None]


def members(pdag, dag):
    """Every DAG of the class, by trying each direction of each undirected edge."""
    undecided = np.argwhere(np.triu(pdag & pdag.T))
    for turns in product([1, -1], repeat=len(undecided)):
        other = pdag.copy()
        for pair, turn in zip(undecided, turns, strict=True):
            other[tuple(pair[::turn])] = False
        if topological_order(other) is not None and (colliders(other) == colliders(dag)).all():
            yield other


def total_effects(dag, correlations):
    weights = np.zeros(dag.shape)
    for j, own in enumerate(dag.T):
        weights[own, j] = np.linalg.solve(correlations[np.ix_(own, own)], correlations[own, j])
    return np.linalg.inv(np.eye(len(dag)) - weights)


@settings(max_examples=30)
@given(st.integers(3, 5), st.floats(0.3, 0.9), st.sampled_from([0, 0.25]), st.integers(0, 10**6))
def test_the_effects_are_those_of_the_dags_in_the_class(p, density, known, seed):
    rng = np.random.default_rng(seed)
    order = rng.permutation(p)
    weights = (np.triu(rng.random((p, p)) < density, 1) * rng.uniform(0.3, 1, (p, p)))[order]
    weights = weights[:, order]
    dag, (estimate, truth) = weights != 0, exact(weights)
    required = dag & (rng.random((p, p)) < known)
    pdag = essential(dag, Constraints(required.T, required, np.zeros_like(dag)))
    graph = hs.Graph.from_pdag(estimate.names, pdag, estimate=estimate)
    possible = np.array([total_effects(d, estimate.correlations) for d in members(pdag, dag)])
    for x, y in np.argwhere(~np.eye(p, dtype=bool)):
        effect = graph.effect(graph.names[x], graph.names[y])
        found, wanted = effect.table["effect"], np.unique(possible[:, x, y].round(9))
        assert np.abs(found - truth[x, y]).min() < 1e-9
        assert found.tolist() == pytest.approx(wanted, abs=1e-8)
        assert effect.identified == (len(wanted) == 1)


def test_a_confounder_is_adjusted_for_and_named():
    estimate, truth = exact(weights_of("ab", "ac", "bc"))
    effect = hs.Graph.from_edges([("a", "b"), ("a", "c"), ("b", "c")], estimate).effect("b", "c")
    [row] = effect.table.itertuples()
    assert (row.effect, row.adjustment) == (pytest.approx(truth[1, 2]), ("a",))
    assert row.lower < row.effect < row.upper
    assert "is identified" in repr(effect)
    assert "adjusting for a" in repr(effect)
