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
