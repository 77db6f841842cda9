"""The contract of a multidimensional scaling."""

from abc import abstractmethod

import numpy as np

from halfseen._base.context import Context
from halfseen._base.errors import require
from halfseen._kinds.method import Method, blame, returned
from halfseen._results.partition import Embedding


class MDS(Method):
    """Places variables as points whose distances follow their dissimilarities."""

    kind = "mds"
    takes_nominal = True

    @abstractmethod
    def embed(self, sources: np.ndarray, context: Context) -> Embedding:
        """Embed m dissimilarity matrices, given as an (m, p, p) array in which NaN is missing."""


def run_mds(mds: MDS, sources: np.ndarray, context: Context) -> Embedding:
    with blame(mds):
        found = returned(mds.embed(sources, context), Embedding)
        points = returned(found.coordinates, np.ndarray)
        require(
            points.ndim == 2
            and len(points) == sources.shape[1]
            and points.size
            and points.dtype.kind in "fiu"
            and np.isfinite(points).all(),
            "something other than a row of finite coordinates for each variable",
        )
        fits = isinstance(found.stress, float | int) and -1e-9 <= found.stress <= 1 + 1e-9
        require(fits, "a normalised raw stress that is not between 0 and 1")
    return found
