import numpy as np
import pytest
from support.designs import joined, trial
from support.gibbs import table

import halfseen as hs
from halfseen_builtins.engines.gibbs.layout import Layout, Variable


def test_blocks_of_columns_give_the_same_posterior():
    """Past 64 columns, conditional means come from one matrix product for each block."""
    rng = np.random.default_rng(2)
    z = rng.standard_normal((3000, 70))
    z[:, 40] = 0.8 * z[:, 1] + 0.6 * z[:, 40]
    z[z[:, 1] < -0.3, 40] = np.nan
    assert hs.correlate(z).matrix.loc["x2", "x41"] == pytest.approx(0.8, abs=0.04)


def test_only_columns_with_little_information_are_padded():
    values = np.random.default_rng(0).standard_normal((1000, 20))
    values[10:, 0] = np.nan
    values[:, 1], values[:, 2] = np.arange(1000) < 2, values[:, 2] > 0
    padding = Layout(table(values)).padding * 1000
    assert 20 <= padding[0] < 21  # ten cells, of the 1.5 q that are enough
    assert 0 < padding[1] < 30
    assert not padding[2:].any()


def test_a_nominal_variable_is_asked_for_its_rarest_level_first():
    cells = np.array([0, 0, 0, 1, np.nan, 2, 2])
    nominal, ordinal = (Variable.of(cells, 0, nominal) for nominal in (True, False))
    assert (nominal.turns.tolist(), ordinal.turns.tolist()) == ([1, 2, 0], [0, 1, 2])
    assert nominal.design.tolist() == [[0, 0], [1, 0], [0, 1]]
    assert ordinal.design.tolist() == [[0], [0.5], [1]]
    assert nominal.gaps.tolist() == [4]


def test_a_censored_time_is_not_taken_for_the_end_of_follow_up():
    frame = trial()
    assert joined(hs.discover(frame)) == {("days", "drug"), ("days", "risk")}
    assert hs.discover(frame).edges["target"].tolist() == ["days", "days"]
    assert ("days", "late") in joined(hs.discover(frame, independent=True))
