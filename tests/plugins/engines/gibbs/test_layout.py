import numpy as np
import pytest

import halfseen as hs


def test_blocks_of_columns_give_the_same_posterior():
    """Past 64 columns, conditional means come from one matrix product for each block."""
    rng = np.random.default_rng(2)
    z = rng.standard_normal((3000, 70))
    z[:, 40] = 0.8 * z[:, 1] + 0.6 * z[:, 40]
    z[z[:, 1] < -0.3, 40] = np.nan
    assert hs.correlate(z).matrix.loc["x2", "x41"] == pytest.approx(0.8, abs=0.04)
