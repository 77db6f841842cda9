"""The contract of a mechanism of missingness."""

from abc import abstractmethod

import numpy as np
import pandas as pd

from halfseen._base.context import Context
from halfseen._base.errors import require
from halfseen._kinds.method import Method, as_array, blame


class Missingness(Method):
    """Decides which cells of a table go missing."""

    kind = "missingness"

    @abstractmethod
    def mask(self, data: pd.DataFrame, context: Context) -> np.ndarray:
        """Return a boolean array of the shape of `data`, true at the cells to remove.

        Text arrives as categoricals, ordered where the levels show an order.
        """


def run_missingness(missingness: Missingness, data: pd.DataFrame, context: Context) -> np.ndarray:
    with blame(missingness):
        gaps = as_array(missingness.mask(data, context))
        fits = gaps.shape == data.shape and gaps.dtype == bool
        require(fits, f"something other than a boolean array of shape {data.shape}")
    return gaps
