import numpy as np
from support.order import exact, model
from support.scores import bound

from halfseen.graphs import essential
from halfseen.plugin import Constraints, Context
from halfseen_builtins.engines.orders.search import best_walk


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
