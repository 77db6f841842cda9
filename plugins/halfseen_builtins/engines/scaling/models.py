"""The model step of PROXSCAL: a better common space Z and transforms A_k.

With V_k the Laplacian of source k's weights and G_k = B(X_k) X_k at the current X_k = Z A_k, the
stress lies below a constant plus sum_k tr(X_k' V_k X_k - 2 X_k' G_k). Each step lowers that bound.
Arrays are transposed here, so that a row is a dimension: `common` is Z' and `transforms` A_k'.
"""

import numpy as np
from scipy.linalg import lapack

from halfseen.plugin import HalfseenError
from halfseen_builtins.engines.scaling.sources import Sources
from halfseen_builtins.engines.scaling.torgerson import signs

_DAMPING = 1e-12  # keeps an unused dimension where it is


class Laplacians:
    """Each V_k, and the inverse of one V with V_k <= `heights[k]` V for all k.

    V is exact where the sources' weights are proportional. Elsewhere it shortens the step of Z,
    and saves solving for all p x d coordinates at once in every iteration.
    """

    def __init__(self, sources: Sources) -> None:
        self.p = p = sources.p
        self.heights = sources.weights.max(axis=1)[:, None, None]
        self._each = self._inverse = None
        relative = sources.weights / self.heights[:, 0]
        if (relative == 1).all():
            return
        self._each = laplacian(sources.square(sources.weights))
        values, vectors = np.linalg.eigh(laplacian(sources.square(relative.max(axis=0))))
        if values[1] < 1e-13 * p * values[-1]:
            raise HalfseenError(
                "The objects fall into groups with no dissimilarity between them, so they have no "
                "common map. Give a dissimilarity that links the groups, or scale each alone."
            )
        self._inverse = (vectors[:, 1:] / values[1:]) @ vectors[:, 1:].T

    def times(self, centred: np.ndarray) -> np.ndarray:
        """Z' V_k for each k."""
        return centred * (self.p * self.heights) if self._each is None else centred @ self._each

    def solve(self, centred: np.ndarray) -> np.ndarray:
        return centred / self.p if self._inverse is None else centred @ self._inverse


def laplacian(matrices: np.ndarray) -> np.ndarray:
    return matrices.sum(axis=-1)[..., None] * np.eye(matrices.shape[-1]) - matrices


class Model:
    """One of the four models, with the current `common` space and `transforms`."""

    def __init__(self, kind: str, rank: int, laplacians: Laplacians, common: np.ndarray) -> None:
        self._kind, self._rank, self._laplacians = kind, rank, laplacians
        self._eye = np.eye(len(common))
        self._damping = _DAMPING * self._eye
        self.transforms = np.tile(self._eye, (len(laplacians.heights), 1, 1))
        self.move(common - common.mean(axis=1, keepdims=True))

    def move(self, common: np.ndarray) -> None:
        """Set Z, and with it `spaces` (the X_k') and `spread` (the sum of w d^2)."""
        self.common, self._weighted = common, self._laplacians.times(common)
        self.spaces = self.transforms @ common
        self._resistance = self.transforms @ self._weighted
        self.spread = float(np.vdot(self.spaces, self._resistance))

    def step(self, pulls: np.ndarray) -> None:
        heights = self._laplacians.heights
        if self._kind == "identity":
            change = (pulls - self._resistance).sum(axis=0) / heights.sum()
        else:
            self.transforms = self._best_transforms(pulls)
            stacked = self.transforms.reshape(-1, len(self._eye)).T
            forces = (pulls - self.transforms @ self._weighted).reshape(stacked.shape[1], -1)
            curvature = stacked @ (self.transforms * heights).reshape(stacked.shape[1], -1)
            change = lapack.dgesv(curvature + self._damping * curvature[0, 0], stacked @ forces)[2]
        self.move(self.common + self._laplacians.solve(change))

    def _best_transforms(self, pulls: np.ndarray) -> np.ndarray:
        grams, cross = self._weighted @ self.common.T, pulls @ self.common.T
        damped, wanted = grams + self._damping, cross + _DAMPING * self.transforms
        if self._kind == "weighted":
            return wanted * self._eye / damped.diagonal(axis1=1, axis2=2)[:, None]
        full: np.ndarray = wanted @ np.linalg.inv(damped)
        if self._kind == "generalized":
            return full
        leading = np.linalg.eigh(full @ wanted.mT)[1][..., -self._rank :]
        return leading @ (leading.mT @ full)

    def identified(self) -> tuple[np.ndarray, np.ndarray]:
        """Z and the A_k, scaled so that the mean of A_k A_k' is I, with Z's widest axis first.

        A squared distance in Z is then the mean of those in the sources' spaces.
        """
        mean = (self.transforms.mT @ self.transforms).mean(axis=0)
        weighted = self._kind == "weighted"
        values, axes = (mean.diagonal(), self._eye) if weighted else np.linalg.eigh(mean)
        basis = axes * np.sqrt(np.where(values > 1e-12 * values.max(), values, 0))
        points = self.common.T @ basis
        widths, turn = (
            ((points**2).sum(axis=0), self._eye) if weighted else np.linalg.eigh(points.T @ points)
        )
        turn = turn[:, np.argsort(-widths, kind="stable")]
        turn = turn * signs(points @ turn)
        transforms = np.linalg.pinv(basis @ turn) @ self.transforms.mT @ turn
        return points @ turn, np.abs(transforms) if weighted else transforms
