import numpy as np
import pytest

from halfseen.plugin import Column, Table


@pytest.fixture
def gappy_chain():
    """a -> b -> c -> d, with gaps in b and c."""
    values = np.random.default_rng(3).standard_normal((600, 4)).cumsum(axis=1)
    values[:120, 1] = values[90:150, 2] = np.nan
    return Table(values, tuple(Column(name, "continuous") for name in "abcd"))
