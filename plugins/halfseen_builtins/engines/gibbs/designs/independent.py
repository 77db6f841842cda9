"""Independent rows z ~ N(m, Sigma), and what a chain asks of any model of the rows."""

import numpy as np

from halfseen_builtins.engines.gibbs.layout import Layout
from halfseen_builtins.engines.gibbs.wishart import Covariance

ROWS = 20_000
"""The most rows that a look at the latent values takes."""


class Independent:
    """`latent` is the chain's. `covariance` draws the matrix that the estimate is made from."""

    exact = True
    """Whether the moments that `covariance` adds up are the estimate's own. If not, the estimate
    is their `corrected` mean, and its uncertainty is the spread of the corrected draws."""
    freedom = np.inf
    """The degrees of freedom of that spread."""

    def __init__(self, layout: Layout, rng: np.random.Generator, prior_df: float | None) -> None:
        self.layout, self.rng = layout, rng
        self.covariance = Covariance(*self._shape(), rng, prior_df)
        self.latent = np.zeros((self._height(), layout.n), np.float32)
        self.latent[: layout.q], self.latent[-1] = layout.ranks.scores, 1
        self._products = np.zeros((len(self.covariance.drawn.sds) + 1,) * 2, np.float32)

    def _shape(self) -> tuple[int, float]:
        """The size of the matrix, and the independent rows that stand behind it."""
        return self.layout.q, self.layout.n

    def _height(self) -> int:
        return self.layout.q + 1

    def update(self) -> None:
        """Draw the parameters, given the latent values."""
        if self.covariance.due:
            self._undo_drift()
        self._multiply()
        self.covariance.draw(self._products, self.layout.padding)

    def _multiply(self) -> None:
        np.dot(self.latent, self.latent.T, out=self._products)

    def conditionals(self) -> tuple[np.ndarray, np.ndarray]:
        """Each column's regression on the others, with the intercept last, and its deviation."""
        return self.covariance.drawn.weights, self.covariance.drawn.sds

    def add_means(self, weights: np.ndarray, first: int, out: np.ndarray) -> None:
        """Add to `out` what the rows' own means add to those regressions, from column `first` on.
        Independent rows have none."""

    def expected(self) -> np.ndarray | None:
        """Each row's own mean, if rows have one."""
        return None

    def natural(self) -> tuple[np.ndarray, np.ndarray]:
        """The precision behind those regressions, and that times the common mean."""
        return self.covariance.drawn.precision, self.covariance.drawn.natural

    def for_levels(self) -> tuple[np.ndarray, np.ndarray | None]:
        """The matrix that takes a row of `latent` to minus its log density's gradient, and the
        products of `latent` if they are at hand."""
        precision, natural = self.natural()
        return np.concatenate((precision, -natural[:, None]), axis=1), self._products

    def draw(self) -> np.ndarray:
        """The current draw of the matrix, in the scale of `latent`."""
        return self.covariance.matrix()

    def corrected(self, matrices: np.ndarray) -> np.ndarray:
        return matrices

    def inflation(self) -> float:
        """The factor by which the variance of the draws falls short."""
        return 1.0

    def sample(self) -> np.ndarray:
        """Rows that are a normal sample under the model, as columns."""
        return self.latent[: self.layout.q, :: -(-self.layout.n // ROWS)].astype(float)

    def _undo_drift(self) -> None:
        """Neither the location nor the scale of a column of ranks is identified."""
        centre, scale = self._standardising()
        drifted = np.abs(centre) * scale + np.abs(np.log(scale)) > 1
        for c in np.flatnonzero(drifted & (self.layout.seen > 0)).tolist():
            self._move(c, centre[c], scale[c])

    def _standardising(self) -> tuple[np.ndarray, np.ndarray]:
        drawn = self.covariance.drawn
        return drawn.centre, drawn.scale * np.sqrt(self.covariance.pair_df)

    def _move(self, c: int, centre: float, scale: float) -> None:
        self.latent[c] = (self.latent[c] - centre) * scale
        self.covariance.rescale(c, scale)
