"""Correlations in which a nominal variable counts like any other.

A nominal variable's indicators are made uncorrelated. Its squared correlation with anything is
then the sum over its columns, and it adds at most 1 to an eigenvalue, like any other variable.
"""

from itertools import combinations

import numpy as np

from halfseen._data.blocks import Blocks


class Whitened:
    """`matrix` has each nominal block whitened by its symmetric matrix in `whiteners`."""

    def __init__(self, correlations: np.ndarray, blocks: Blocks) -> None:
        self.matrix = np.array(correlations, dtype=float, order="C")
        self.blocks = blocks
        self.whiteners: dict[int, np.ndarray] = {}
        for j in np.nonzero(blocks.widths > 1)[0].tolist():
            own = self.blocks[j]
            values, vectors = np.linalg.eigh(self.matrix[own, own])
            self.whiteners[j] = (vectors / np.sqrt(np.maximum(values, 1e-12))) @ vectors.T
            self.matrix[own] = self.whiteners[j] @ self.matrix[own]
            self.matrix[:, own] = self.matrix[:, own] @ self.whiteners[j]

    def collapse(self, correlations: np.ndarray) -> np.ndarray:
        """From correlations with columns (the last axis) to those with variables.

        A nominal variable's is the correlation ratio, which has no sign.
        """
        collapsed = correlations[..., self.blocks.first]
        for j in self.whiteners:
            collapsed[..., j] = np.linalg.norm(correlations[..., self.blocks[j]], axis=-1)
        return collapsed

    def associations(self) -> np.ndarray:
        """The p x p correlations; for a nominal variable, its first canonical correlations."""
        pairs = self.collapse(self.collapse(self.matrix).T)
        for i, j in combinations(self.whiteners, 2):
            block = self.matrix[self.blocks[i], self.blocks[j]]
            pairs[i, j] = pairs[j, i] = np.linalg.norm(block, 2)
        np.fill_diagonal(pairs, 1)
        return np.clip(pairs, -1, 1)
