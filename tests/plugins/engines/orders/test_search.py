import numpy as np
from support.order import exact, model
from support.scores import bound

import halfseen as hs
from halfseen.graphs import essential
from halfseen.plugin import Constraints, Context
from halfseen_builtins.engines.orders.search import best_walk
from halfseen_builtins.engines.orders.walk import Walk


def test_the_best_dag_is_of_the_true_class_unless_knowledge_forbids():
    dag, mixing = model(1, 8)
    score, none = bound("bic", exact(mixing)), Constraints.none(8)
    free = best_walk(score, none, 5, Context(0))
    assert (essential(free.dag) == essential(dag)).all()
    required = np.zeros_like(dag)
    required[tuple(np.argwhere(dag)[0][::-1])] = True
    held = best_walk(score, Constraints(dag, required, none.absent), 5, Context(0))
    assert held.dag[required].all()
    assert not held.dag[dag].any()
    assert held.score > free.score


def test_effort_goes_by_need(monkeypatch):
    kicks, kick = [], Walk.kick
    monkeypatch.setattr(Walk, "kick", lambda w, n, advance: (kicks.append(n), kick(w, n, advance)))

    def rounds(estimate):
        kicks.clear()
        best_walk(bound("bic", estimate), Constraints.none(24), None, Context(0))
        return sum(kicks) / 24

    loadings = np.random.default_rng(0).uniform(0, 0.6, (24, 8))
    factors = hs.Estimate.from_matrix(loadings @ loadings.T + 0.4 * np.eye(24), 3000)
    assert rounds(exact(model(0, 24, 0.05)[1], 1000)) == 2
    assert rounds(factors) >= 10
