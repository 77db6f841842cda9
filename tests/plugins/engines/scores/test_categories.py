import numpy as np
import pytest
from support.levels import groups, interaction, ratings

import halfseen as hs
from halfseen_builtins.engines.scores.categories import categories, discrete, is_rare


def test_only_the_group_that_needs_tables_is_taken_for_categories():
    frame = interaction().join(ratings(1).add_prefix("r"))
    assert categories(hs.read(frame)) == [0, 1, 2, 3]
    holed = frame.mask(np.random.default_rng(5).random(frame.shape) < 0.15)
    assert categories(hs.read(holed)) == [0, 1, 2, 3]
    assert categories(hs.read(ratings(), nominal=["b"])) == [1]


def test_measurements_and_declared_continua_are_not_discrete():
    frame = ratings().assign(y=np.random.default_rng(5).standard_normal(1500))
    assert discrete(hs.read(frame, latent=["b"])) == [0, 2, 3]


@pytest.mark.parametrize(("share", "rare"), [(0.02, True), (0.1, False), (0.98, True)])
def test_a_rare_level_that_acts_is_a_category(share, rare):
    frame = groups(share=share)
    assert is_rare(hs.read(frame), 0) == rare
    assert categories(hs.read(frame, nominal=["g"])) == [0] * rare
    assert categories(hs.read(frame)) == []
