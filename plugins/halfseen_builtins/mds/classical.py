"""Classical scaling: the leading eigenvectors of -J D^2 J / 2, where J centres.

Torgerson (1952). Several sources are averaged, and a pair that none has gets the overall mean.
"""

from typing import Any

import numpy as np

from halfseen.plugin import Context, Embedding, HalfseenError
from halfseen_builtins.engines.scaling.sources import Scaling, Sources
from halfseen_builtins.engines.scaling.torgerson import torgerson


class Classical(Scaling):
    """Torgerson's classical scaling: one eigendecomposition, in the dissimilarities' units."""

    name = "classical"
    citation = (
        "Torgerson, W. S. (1952). Multidimensional scaling: I. Theory and method. "
        "Psychometrika, 17, 401-419."
    )

    def scale(self, sources: Sources, start: Any, context: Context) -> Embedding:
        if start is not None:
            raise HalfseenError("Classical scaling takes no start. Remove it, or use 'proxscal'.")
        sources.average()
        given, weights = sources.square(sources.values[0]), sources.square(sources.weights[0])
        points = torgerson(given, self.dimensions)
        distances = np.sqrt(sum((x - x[:, None]) ** 2 for x in points.T))
        cross, ours, theirs = (
            np.vdot(weights * a, b)
            for a, b in ((given, distances), (distances, distances), (given, given))
        )
        stress = max(0.0, float(1 - cross**2 / (ours * theirs)))  # at the best overall scale
        return Embedding(points, stress, {"eigenvalues": (points**2).sum(axis=0).tolist()})
