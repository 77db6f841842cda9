"""From a copula's latent values back to a column's own.

Under MAR the observed values are not a sample of their margin, so their quantiles are the wrong
map. The sampler's latent values of the observed cells are the right one: each draw is placed
among them, and takes its value from its two neighbours.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtri

from halfseen.plugin import Table
from halfseen_builtins.engines.normal.model import Predictor
from halfseen_builtins.engines.normal.scale import Scale, nearest

_TAIL_SHARE, _TAIL_CELLS = 0.03, 10  # the outer cells that give a tail its slope
_FLOOR_SHARE = 0.02  # an extreme value that so many cells share is a floor or a ceiling
_HARMLESS = 0.1  # a bias of the mean, in standard errors
_MOST_DECIMALS = 6
_KNOTS = 512


class Margin:
    """The `observed` values of a column that is not nominal, in ascending order."""

    def __init__(self, observed: np.ndarray, continuous: bool) -> None:
        self._observed = observed
        self._levels = None if continuous else np.unique(observed)
        exact = (d for d in range(_MOST_DECIMALS + 1) if (observed.round(d) == observed).all())
        self._decimals = next(exact, None)
        self.extended = False

    def values(self, anchors: np.ndarray, draws: np.ndarray) -> np.ndarray:
        """The values of latent `draws`, where `anchors` are those of the observed cells."""
        anchors, observed = np.sort(anchors).astype(float), self._observed
        values = np.interp(draws, anchors, observed)
        if self._levels is not None:
            return nearest(self._levels, values)
        values -= self._overshoot(anchors, observed, draws)
        values += self._overshoot(-anchors[::-1], -observed[::-1], -draws)
        return values if self._decimals is None else values.round(self._decimals) + 0.0

    def _overshoot(
        self, anchors: np.ndarray, observed: np.ndarray, draws: np.ndarray
    ) -> np.ndarray:
        """How far each draw lies below the smallest observed value.

        Values stay in the observed range unless stopping them there would bias the column's mean.
        Then the tail goes on at its slope, but never across zero.
        """
        seen, least = len(observed), observed[0]
        if least in (0, observed[max(1, int(_FLOOR_SHARE * seen)) % seen]):
            return np.zeros(len(draws))
        tail = slice(max(_TAIL_CELLS, int(_TAIL_SHARE * seen)))
        depth = np.maximum(anchors[0] - draws, 0) * (observed[tail].std() / anchors[tail].std())
        if not depth.sum() > _HARMLESS * observed.std() * np.sqrt(seen + len(draws)):
            return np.zeros(len(draws))
        self.extended = True
        overshoot: np.ndarray = -least * np.expm1(-depth / least) if least > 0 else depth
        return overshoot


@dataclass(frozen=True)
class ScorePredictor:
    """Fills new rows with the values at the conditional means of their normal scores.

    `curves` has the values and scores of each variable that is not nominal.
    """

    curves: dict[int, tuple[np.ndarray, np.ndarray]]
    discrete: frozenset[int]
    linear: Predictor

    @classmethod
    def of(cls, table: Table, completed: np.ndarray) -> "ScorePredictor":
        """Learn from completed rows, whose margins are free of the bias of the observed cells."""
        scores, curves, columns = completed.copy(order="F"), {}, list(table.columns)
        for j, column in enumerate(table.columns):
            if column.kind != "nominal":
                values, codes, counts = np.unique(scores[:, j], False, True, True)
                normal = ndtri((counts.cumsum() - counts / 2) / len(scores))
                knots = np.linspace(0, len(values) - 1, min(len(values), _KNOTS)).round()
                kept = np.union1d(knots.astype(int), np.flatnonzero(counts > len(scores) / _KNOTS))
                curves[j], scores[:, j] = (values[kept], normal[kept]), normal[codes]
                columns[j] = replace(column, kind="continuous", levels=())
        scale = Scale.of(Table(scores, tuple(columns)))
        rows = scale.rows(scores)
        prior = np.diag(np.r_[0, np.ones(rows.shape[1] - 1)])
        linear = Predictor(scale, np.linalg.inv((rows.T @ rows + prior) / len(rows)))
        discrete = frozenset(j for j in curves if table.columns[j].kind != "continuous")
        return cls(curves, discrete, linear)

    def __call__(self, given: np.ndarray) -> np.ndarray:
        scores = np.array(given, order="F")
        for j, (values, normal) in self.curves.items():
            scores[:, j] = np.interp(given[:, j], values, normal)
        filled = self.linear(np.where(np.isnan(given), np.nan, scores))
        for j, (values, normal) in self.curves.items():
            found = np.interp(filled[:, j], normal, values)
            filled[:, j] = nearest(values, found) if j in self.discrete else found
        return np.where(np.isnan(given), filled, given)
