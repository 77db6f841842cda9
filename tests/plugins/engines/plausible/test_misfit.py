import numpy as np
import pytest
from support.order import model

import halfseen as hs
from halfseen_builtins.engines.plausible.misfit import misfit


def test_the_true_dag_has_about_one_and_one_without_an_edge_far_more():
    dag, mixing = model(0, 20, 0.15)
    rows = np.random.default_rng(0).standard_normal((2000, 20)) @ mixing
    estimate = hs.correlate(rows, estimator="pearson")
    assert misfit(estimate, dag) == pytest.approx(1, abs=0.3)
    dag[*np.argwhere(dag)[0]] = False
    assert misfit(estimate, dag) > 2
    assert misfit(estimate, np.tri(20, k=-1, dtype=bool)) == 1
