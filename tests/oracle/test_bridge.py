"""Calls into real R."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import halfseen as hs
from halfseen_oracle import bridge


def test_threads_get_their_own_answers(need, frame):
    need("base")

    def error(start):
        rows = frame.iloc[start : start + 50]
        answer = bridge.call("base", "check_correlations", values=rows.to_numpy())
        return abs(answer["pearson"] - rows.corr().to_numpy()).max()

    with ThreadPoolExecutor(8) as pool:
        assert max(pool.map(error, range(64))) < 1e-12


def test_an_error_in_r_is_a_halfseen_error_and_r_goes_on(need):
    need("base")
    with pytest.raises(hs.HalfseenError, match=r"R stopped in `check_cmdscale`"):
        bridge.call("base", "check_cmdscale", dissimilarities=np.full((3, 3), np.nan), dimensions=2)
    answer = bridge.call("base", "check_cmdscale", dissimilarities=1 - np.eye(3), dimensions=2)
    assert answer["points"].shape == (3, 2)
