"""The contract of a dissimilarity."""

from abc import abstractmethod

import numpy as np

from halfseen._base.errors import require
from halfseen._kinds.method import Method, blame, is_symmetric, returned


class Dissimilarity(Method):
    """Turns correlations into dissimilarities between variables."""

    kind = "dissimilarity"

    @abstractmethod
    def measure(self, correlations: np.ndarray) -> np.ndarray:
        """Map a matrix with one row for each variable to a symmetric one with a zero diagonal.

        A nominal variable's entries are canonical correlations, which have no sign.
        """


def run_dissimilarity(dissimilarity: Dissimilarity, correlations: np.ndarray) -> np.ndarray:
    with blame(dissimilarity):
        found = returned(dissimilarity.measure(correlations), np.ndarray)
        require((found == found).any(), "a matrix that is NaN throughout")
        known = np.where(found == found, found, 0)  # NaN is a missing dissimilarity
        require(
            is_symmetric(known, len(correlations))
            and known.min() > -1e-9
            and known.diagonal().max() <= 1e-6 * known.max(),
            "a matrix that is not symmetric, finite and 0 or more, with a zero diagonal",
        )
    return found
