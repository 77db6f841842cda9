from dataclasses import replace

import numpy as np
import pandas as pd
from support.edges import EDGES, model

import halfseen as hs


def test_intervals_without_draws_cover_under_pairwise_deletion():
    rng, truth, covered = np.random.default_rng(0), model(), []
    wanted = hs.Graph.from_edges(EDGES, truth).edges["partial"]
    for _ in range(150):
        rows = rng.multivariate_normal(np.zeros(6), truth.correlations, 600)
        frame = pd.DataFrame(rows, columns=truth.names).mask(rng.random(rows.shape) < 0.3)
        estimate = hs.Estimate.from_matrix(frame.corr(), frame.notna().T @ (frame.notna() * 1))
        edges = hs.Graph.from_edges(EDGES, replace(estimate, n=600)).edges
        covered += list(wanted.between(edges.lower, edges.upper))
    assert 0.92 < np.mean(covered) < 0.98
