import numpy as np
import pytest
from scipy.stats import norm

import halfseen as hs


def test_a_seed_keeps_its_table():
    made = hs.simulate("recorded", seed=1, share=0.5, curved=0.5)
    assert (made.dag.sum(), made.data.count().sum()) == (33, 17964)
    assert made.data.sum().sum() == pytest.approx(67086.7477)


def test_share_sets_which_discrete_columns_are_recorded():
    every, some, none = (hs.simulate("recorded", share=share) for share in (1, 0.5, 0))
    discrete = tuple(every.complete.columns[every.complete.nunique() <= 5])
    assert (every.recorded, none.recorded) == (discrete, ())
    assert set() < set(some.recorded) < set(discrete)


@pytest.mark.parametrize("share", [0, 1])
def test_only_a_recorded_level_screens_off_its_own_cause(share):
    """In a chain a -> level -> b, with no other path."""
    links = []
    for seed in range(60):
        made = hs.simulate("recorded", p=3, degree=1.4, n=5000, share=share, seed=seed)
        j = int(np.argmin(made.complete.nunique()))
        if made.dag.sum() == 2 and made.dag[j].any() and made.dag[:, j].any():
            level = made.complete.iloc[:, j]
            ends = made.complete.drop(columns=level.name).rank().div(5001).apply(norm.ppf)
            links.append((ends - ends.groupby(level).transform("mean")).corr().iloc[0, 1])
    assert (max(links) < 0.05) == bool(share)


def test_rate_changes_only_the_gaps():
    whole = hs.simulate("recorded", rate=0)
    assert whole.data.equals(hs.simulate("recorded").complete)
