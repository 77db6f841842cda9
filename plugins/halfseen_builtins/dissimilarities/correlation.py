"""Dissimilarities that are functions of each pair's correlation r: 1 - r^2, 1 - |r| and 1 - r."""

import numpy as np

from halfseen.plugin import Dissimilarity


class OneMinusR2(Dissimilarity):
    """1 - r^2: the share of variance that two variables do not have in common."""

    name = "one-minus-r2"
    takes_nominal = True

    def measure(self, correlations: np.ndarray) -> np.ndarray:
        return 1 - correlations**2


class OneMinusAbsR(Dissimilarity):
    """1 - |r|: blind to sign, and keener on weak correlations than 1 - r^2."""

    name = "one-minus-abs-r"
    takes_nominal = True

    def measure(self, correlations: np.ndarray) -> np.ndarray:
        return 1 - np.abs(correlations)


class OneMinusR(Dissimilarity):
    """1 - r: opposed variables are the furthest apart."""

    name = "one-minus-r"

    def measure(self, correlations: np.ndarray) -> np.ndarray:
        return 1 - correlations
