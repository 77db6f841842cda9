import numpy as np
from support.levels import interaction

from halfseen.plugin import Context
from halfseen_builtins.engines.scores.network import completed


def test_gaps_follow_an_interaction_and_seen_cells_stay():
    whole = interaction().to_numpy().T
    gaps = np.random.default_rng(5).random(whole.shape) < 0.1
    copies = completed(np.where(gaps, np.nan, 10 + 2 * whole), np.eye(4), 10, 5, Context(0))
    assert (copies == whole)[:, ~gaps].all()
    assert (copies == whole)[:, 0, gaps[0]].mean() > 0.6  # by its shares alone, 0.38
    assert (copies[0] != copies[1]).any()


def test_a_table_without_gaps_is_its_one_copy():
    whole = interaction().to_numpy().T
    assert completed(1.0 * whole, np.eye(4), 10, 5, Context(0)).tolist() == [whole.tolist()]
