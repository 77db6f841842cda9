"""One chain's draws of the variables that terms are made of.

A gap in such a variable takes one of its observed values or one in its tails, and the terms follow.
Its latent value is drawn by Metropolis-Hastings under the joint model. The variable's margin is a
Bayesian bootstrap of the completed column, with normal tails where few values were seen. It bounds
each latent value.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack
from scipy.special import ndtri

from halfseen.plugin import kernel, plain
from halfseen_builtins.engines.gibbs.designs.independent import Independent
from halfseen_builtins.engines.gibbs.latent import PAD, normals
from halfseen_builtins.engines.gibbs.layout import Layout, Variable

_FAR = 1e6
_GUIDE, _SPAN = 2048, 8.0  # the cells and width of the table that finds a latent value's level
_DEEP = 2.5  # an outlier further into a tail than this gets a latent value that is drawn in
_MARGIN_EVERY = 4  # sweeps


class Factors(NamedTuple):
    """See `TermColumns`; `codes` has no gaps here."""

    first: int
    codes: np.ndarray
    places: np.ndarray
    values: np.ndarray
    by_row: np.ndarray


class Sources:
    """`bounds` are those of the moving sources' latent values, by matrix column."""

    def __init__(self, layout: Layout, model: Independent, levels: dict[int, np.ndarray]) -> None:
        assert layout.terms is not None
        self._terms, self._layout, self._model = layout.terms, layout, model
        terms, codes, self._levels = layout.terms, layout.terms.codes.copy(), levels
        self._gaps = [np.flatnonzero(own < 0) for own in codes]
        self._columns = layout.blocks.first[terms.sources].tolist()
        for own, gaps, j in zip(codes, self._gaps, terms.sources, strict=True):
            own[gaps] = (
                levels[j][gaps] if j in levels else model.rng.choice(own[own >= 0], len(gaps))
            )
        self._factors = Factors(terms.first, codes, terms.places, terms.factors, terms.by_row)
        self._own = [np.flatnonzero(places >= 0) for places in terms.places.T]
        self._changing = [
            np.r_[c, terms.first + own] for c, own in zip(self._columns, self._own, strict=True)
        ]
        self._noise = np.zeros(3 * layout.n + PAD, np.float32)
        self._clock = model.rng.integers(2**63, size=1, dtype=np.uint64)
        self._cuts: dict[int, np.ndarray] = {}
        self.bounds = {
            self._columns[s]: np.zeros((2, layout.n + PAD), np.float32) for s in terms.moving
        }
        for s in terms.moving:
            self._draw_margin(s)
            low, high = self.bounds[self._columns[s]][:, : layout.n].clip(-3, 3)
            model.latent[self._columns[s]] = (low + high) / 2
        every = np.arange(len(terms.places))
        model.latent[terms.first : layout.q] = _terms(self._factors, every, np.arange(layout.n))
        self._precision, self._mean = np.eye(layout.q), np.zeros(layout.q)
        self.projection = np.eye(layout.q)

    def values(self) -> dict[int, np.ndarray]:
        """The completed column of each moving source."""
        terms, codes = self._terms, self._factors.codes
        return {terms.sources[s]: terms.grids[s][codes[s]] for s in terms.moving}

    def natural(self) -> tuple[np.ndarray, np.ndarray]:
        """As the rows' model has it, less the terms' own regressions: they are not random."""
        return self._precision, self._precision @ self._mean

    def update(self) -> None:
        """Follow a new draw of the parameters. `projection` takes its precision to ours."""
        (precision, natural), back = self._model.natural(), self._terms.order[::-1]
        lower = lapack.dpotrf(precision[back][:, back], lower=True)[0]
        inverse, real = lapack.dtrtri(lower, lower=True)[0], back < self._terms.first
        roots, inverse = lower[(place := back.argsort())][:, real], inverse[:, place]
        self._precision, self.projection = roots @ roots.T, roots @ inverse[real]
        self._mean = inverse.T @ (inverse @ natural)

    def conditionals(self) -> tuple[np.ndarray, np.ndarray]:
        variances = 1 / self._precision.diagonal().clip(1e-12)
        precision, natural = self.natural()
        weights = np.column_stack((-precision, natural)) * variances[:, None]
        np.fill_diagonal(weights, 0)
        return plain(weights, np.float32), plain(np.sqrt(variances), np.float32)

    def redraw(self, sweep: int) -> None:
        """Draw the moving sources' gaps, and now and then their margins."""
        model, means = self._model, self._model.expected()
        given = model.latent if means is None else model.latent[: self._layout.q] - means
        for s in self._terms.moving:
            normals(self._noise[: 3 * len(self._gaps[s]) + PAD], self._clock)
            _draw_gaps(
                self._factors, s, self._gaps[s], self._changing[s], self._precision, self._mean,
                self._cuts[s], model.latent, given, self.bounds[self._columns[s]], self._noise,
                model.rng.standard_exponential((len(self._gaps[s]), 3)),
            )  # fmt: skip
            if sweep % _MARGIN_EVERY == 0:
                self._draw_margin(s)

    def _draw_margin(self, s: int) -> None:
        codes, weights = self._factors.codes[s], self._layout.weights
        (below, above), grid = self._terms.tails[s], self._terms.grids[s]
        masses = self._model.rng.standard_gamma(np.bincount(codes, weights, len(grid))) + 1e-4
        inner = ndtri(masses.cumsum()[:-1] / masses.sum())
        if above:
            inner[-above:] = _normal_tail(inner[-above], grid[-above - 1 :], masses[-above:])
        if below:
            lower = _normal_tail(-inner[below - 1], -grid[below::-1], masses[below - 1 :: -1])
            inner[:below] = -lower[::-1]
        cuts = self._cuts[s] = np.concatenate(([-_FAR], inner, [_FAR]))
        self.bounds[self._columns[s]][:, : len(codes)] = cuts[codes], cuts[codes + 1]

    def level_odds(self, j: int, variable: Variable, pull: np.ndarray) -> np.ndarray | None:
        """What the terms add to the log odds of each level in each gap of a recorded variable."""
        if j not in self._terms.sources:
            return None
        s, gaps, latent = self._terms.sources.index(j), variable.gaps, self._model.latent
        rows, block = self._terms.first + self._own[s], self._layout.blocks[j]
        now, odds = latent[:, gaps], np.empty((len(variable.values), len(gaps)))
        slopes = pull[rows] @ now
        for level, design in enumerate(variable.design):
            self._factors.codes[s, gaps] = level
            change = _terms(self._factors, self._own[s], gaps) - now[rows]
            moved = pull[rows, block] @ (design[:, None] - now[block])
            odds[level] = (change * (slopes + moved + pull[rows][:, rows] @ change / 2)).sum(axis=0)
        return odds

    def follow(self, j: int) -> None:
        """Bring the terms in line with a recorded variable's new levels."""
        s = self._terms.sources.index(j)
        gaps, own = self._gaps[s], self._own[s]
        self._factors.codes[s, gaps] = self._levels[j][gaps]
        self._model.latent[self._terms.first + own[:, None], gaps] = _terms(
            self._factors, own, gaps
        )


def _normal_tail(start: float, grid: np.ndarray, masses: np.ndarray) -> np.ndarray:
    """The cuts below `grid[1:]`, under the normal tail from `start` that has their mean."""
    edges = (grid[1:] + grid[:-1]) / 2
    excess = max(masses @ (grid[1:] - edges[0]) / masses.sum(), 1e-300)
    normal = math.sqrt(2 / math.pi) * math.exp(-(start**2) / 2) / math.erfc(start / 2**0.5) - start
    depths = (edges - edges[0]) * (normal / excess)
    return np.asarray(start + np.minimum(depths, _DEEP + np.log1p((depths - _DEEP).clip(0)) / 4))


@kernel(helper=True)
def _fill(factors: Factors, t: int, rows: np.ndarray, without: int, out: np.ndarray) -> None:
    """Term t in those rows, less the factor of one source."""
    _, codes, places, values, by_row = factors
    for g in range(len(rows)):
        out[g] = by_row[t, rows[g]]
    for s in range(len(codes)):
        for g in range(len(rows) if places[t, s] >= 0 and s != without else 0):
            out[g] *= values[places[t, s] + codes[s, rows[g]]]


@kernel
def _terms(factors: Factors, terms: np.ndarray, rows: np.ndarray) -> np.ndarray:
    found = np.empty((len(terms), len(rows)))
    for k in range(len(terms)):
        _fill(factors, terms[k], rows, np.int64(-1), found[k])
    return found


@kernel(fast=True)
def _draw_gaps(
    factors: Factors, s: int, gaps: np.ndarray, changing: np.ndarray, precision: np.ndarray,
    mean: np.ndarray, cuts: np.ndarray, latent: np.ndarray, given: np.ndarray, bounds: np.ndarray,
    noise: np.ndarray, bars: np.ndarray,
) -> None:  # fmt: skip
    """Three proposals for each gap: from the margin, to reach another mode; a long step; a short.

    `given` is `latent` less any means of the rows, and may be the same array. With d the change in
    the `changing` columns, the log density moves by -d (slopes + precision d / 2).
    """
    first, codes, places, values, _ = factors
    c, size, count = changing[0], len(changing), len(gaps)
    slopes, others, cells = np.zeros((size, count)), np.empty((size, count)), np.empty(count)
    for other in range(len(mean)):
        for g in range(count):
            cells[g] = given[other, gaps[g]] - mean[other]
        for k in range(size):
            for g in range(count):
                slopes[k, g] += precision[changing[k], other] * cells[g]
    for k in range(1, size):
        _fill(factors, changing[k] - first, gaps, s, others[k])
    starts, change, best = np.empty(_GUIDE, np.int64), np.empty(size), np.empty(size)
    level, reach = 0, min(2 / math.sqrt(precision[c, c]), 1.5)
    for cell in range(_GUIDE):
        while cell and cuts[level + 1] <= (cell / _GUIDE - 0.5) * _SPAN:
            level += 1
        starts[cell] = level
    for g in range(count):
        i, density = gaps[g], 0.0
        now, code = np.float64(latent[c, i]), np.int64(codes[s, i])
        for k in range(size):
            best[k] = 0
        for turn in range(3):
            z = noise[3 * g + turn] if turn == 0 else now + noise[3 * g + turn] * reach / turn**2
            level = starts[min(max(int((z / _SPAN + 0.5) * _GUIDE), 0), _GUIDE - 1)]
            while cuts[level + 1] <= z:
                level += 1
            change[0], proposed = z - latent[c, i], 0.0
            for k in range(1, size):
                value = values[places[changing[k] - first, s] + level]
                change[k] = others[k, g] * value - latent[changing[k], i]
            for k in range(size):
                slope = slopes[k, g]
                for other in range(size):
                    slope += precision[changing[k], changing[other]] * change[other] / 2
                proposed -= change[k] * slope
            if density - proposed - (z * z - now * now) / 2 * (turn == 0) < bars[g, turn]:
                now, code, density = z, level, proposed
                for k in range(size):
                    best[k] = change[k]
        codes[s, i], bounds[0, i], bounds[1, i] = code, cuts[code], cuts[code + 1]
        for k in range(size):
            moved = given[changing[k], i] + best[k]
            latent[changing[k], i] += best[k]
            given[changing[k], i] = moved
