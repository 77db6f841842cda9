from dataclasses import replace

import numpy as np
import pytest
from support.edges import EDGES, model

import halfseen as hs
from halfseen.linalg import to_correlation


def test_the_effective_n_comes_from_posterior_draws():
    estimate = model()
    rows = np.random.default_rng(0).multivariate_normal(
        np.zeros(6), estimate.correlations, (800, 200)
    )
    drawn = replace(estimate, draws=to_correlation(rows.mT @ rows), draws_kind="posterior")
    edges = hs.Graph.from_edges(EDGES, drawn).edges
    assert edges["effective_n"].tolist() == pytest.approx([200] * 4, rel=0.15)


def test_the_intervals_of_a_strong_edge_cover_despite_the_prior():
    rows = []
    for seed in range(40):
        rng = np.random.default_rng(seed)
        z = rng.standard_normal((150, 8))
        z[:, 1] = 0.9 * z[:, 0] + np.sqrt(1 - 0.9**2) * z[:, 1]
        z[rng.random(z.shape) < 0.1] = np.nan
        rows.append(hs.Graph.from_edges([("x1", "x2")], hs.correlate(z, jobs=1)).edges.iloc[0])
    assert sum(row["lower"] < 0.9 < row["upper"] for row in rows) >= 35
    assert np.mean([row["partial"] for row in rows]) == pytest.approx(0.9, abs=0.015)
