"""From a copula's latent values back to a column's own.

Under MAR the observed values are not a sample of their margin, so their quantiles are the wrong
map. The sampler's latent values of the observed cells are the right one: each draw is placed
among them, and takes its value from its two neighbours.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtr, ndtri

from halfseen.plugin import Table, decimals
from halfseen_builtins.engines.normal.model import Predictor
from halfseen_builtins.engines.normal.scale import Scale, nearest

_TAIL_SHARE, _TAIL_CELLS = 0.03, 10  # the outer cells that give a tail its slope
_ABRUPT = 0.2  # of the slope in the middle; a uniform column's tails have about half of that
_HARMLESS = 0.1  # a bias of the mean, in standard errors
_KNOTS = 512


class Margin:
    """The `observed` values of a column that is not nominal, in ascending order, and the `limits`
    that no value can pass."""

    def __init__(self, observed: np.ndarray, continuous: bool, limits: np.ndarray) -> None:
        self._observed, self._room = observed, np.abs(limits - observed[[0, -1]])
        self._levels = None if continuous else np.unique(observed)
        self._decimals = decimals(observed)

    def values(self, anchors: np.ndarray, draws: np.ndarray) -> np.ndarray:
        """The values of latent `draws`, where `anchors` are those of the observed cells.

        They stay in the observed range unless stopping them there would bias the column's mean.
        """
        anchors, observed = np.sort(anchors).astype(float), self._observed
        values = np.interp(draws, anchors, observed)
        if self._levels is not None:
            return nearest(self._levels, values)
        harmless = _HARMLESS * observed.std() * np.sqrt(len(observed) + len(draws))
        for end, sign in ((0, -1), (-1, 1)):
            beyond = self._beyond(end, anchors, np.maximum(sign * (draws - anchors[end]), 0))
            values += sign * beyond * (beyond.sum() > harmless)
        return self._rounded(values)

    def tails(self, depths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The ascending values at these latent depths below and above the observed range; none
        where that ends at a limit, or so abruptly that there seems to be one."""
        observed, found = self._observed, []
        scores = ndtri((np.arange(len(observed)) + 0.5) / len(observed))
        usual = np.ptp(np.quantile(observed, ndtr([-0.5, 0.5])))
        for end, sign in ((0, -1), (-1, 1)):
            values = self._rounded(observed[end] + sign * self._beyond(end, scores, depths))
            goes_on = abs(values[-1] - observed[end]) > _ABRUPT * usual * depths[-1]
            found.append(np.sort(values if goes_on else values[:0]))
        return found[0], found[1]

    def _beyond(self, end: int, anchors: np.ndarray, depths: np.ndarray) -> np.ndarray:
        """How far a tail goes on: at its own slope, but ever slower as it nears its limit."""
        count, room = max(_TAIL_CELLS, int(_TAIL_SHARE * len(anchors))), self._room[end]
        tail = slice(-count, None) if end else slice(count)
        if not (room and anchors[tail].std()):
            return np.zeros(len(depths))
        reach = depths * (self._observed[tail].std() / anchors[tail].std())
        return np.asarray(reach if np.isinf(room) else -room * np.expm1(-reach / room))

    def _rounded(self, values: np.ndarray) -> np.ndarray:
        return values if self._decimals is None else values.round(self._decimals) + 0.0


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
