"""The gaps of the variables whose level acts, from one joint model of levels L and latent values z:

    p(L, z) = p(L_1) p(L_2 | L_1) ... N(z | L)

A level answers a run of questions, "is it this one, given that it is none before?". Each is a
probit on the earlier variables: u = b'L + N(0, 1) is above 0 for yes (Albert and Chib, 1993).

The model has to be joint. Under the Gaussian likelihood of its indicators a rare level is a far
outlier, and with a regression of each variable on all others, rare levels that are missing together
switch each other on. Either way independent columns come to correlate.

Where rows have means of their own, as in groups, the probits also take the levels' means.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack
from scipy.special import ndtri

from halfseen.linalg import square
from halfseen.plugin import kernel
from halfseen_builtins.engines.gibbs import latent
from halfseen_builtins.engines.gibbs.layout import Layout, Variable
from halfseen_builtins.engines.gibbs.nonlinear.sources import Sources

_FAR = 1e6
_NOTHING = np.zeros((0, 0))


class Probits(NamedTuple):
    """A row for each question: its u, the bounds that the answers set, and b.

    b is laid out like the chain's columns, whose last holds ones.
    """

    values: np.ndarray
    low: np.ndarray
    high: np.ndarray
    weights: np.ndarray


class Levels:
    """The current `codes` of each variable in a chain, whose `columns` it keeps up to date."""

    def __init__(self, layout: Layout, columns: np.ndarray, rng: np.random.Generator) -> None:
        self.codes, self._columns, self._rng = dict[int, np.ndarray](), columns, rng
        self._drawn, own = np.flatnonzero(layout.continua), [len(columns) - 1]
        own += (layout.q + np.flatnonzero(layout.recorded)).tolist() * (len(columns) > layout.q + 1)
        self._weights = layout.weights
        self.open: list[tuple[int, Variable, int]] = []
        reach: list[int] = []
        for j, variable in sorted(layout.levels.items(), key=lambda item: len(item[1].gaps)):
            self.codes[j] = codes = layout.codes[j].copy()
            codes[variable.gaps] = rng.choice(np.delete(codes, variable.gaps), len(variable.gaps))
            columns[layout.blocks[j]] = variable.design[codes].T
            if len(variable.gaps):
                self.open.append((j, variable, len(reach)))
                reach += [len(own)] * (len(variable.values) - 1)
            own += layout.blocks.columns([j]).tolist()
        self._own = np.array(own)
        self._earlier = np.arange(len(own))[:, None] < np.array(reach)
        self._ridge = np.diag([0.01] + [max(1, len(own) / 16)] * (len(own) - 1))
        self._flat = np.zeros((3, len(reach) * layout.n + latent.PAD), np.float32)
        values, low, high = (row[: -latent.PAD].reshape(-1, layout.n) for row in self._flat)
        self._probits = Probits(values, low, high, np.zeros((len(reach), len(columns)), np.float32))
        self._clock = rng.integers(2**63, size=1, dtype=np.uint64) if reach else None
        for j, variable, at in self.open:
            turn, asked = (
                variable.turns.argsort()[self.codes[j]],
                np.arange(len(variable.values) - 1)[:, None],
            )
            rows = slice(at, at + len(asked))
            low[rows], high[rows] = (
                np.where(turn == asked, 0, -_FAR),
                np.where(turn > asked, 0, _FAR),
            )
            shares = ((turn == asked).sum(axis=1) + 0.5) / ((turn >= asked).sum(axis=1) + 1)
            self._probits.weights[rows, -1] = ndtri(shares)

    def redraw(
        self, gradient: np.ndarray, products: np.ndarray | None, sources: Sources | None
    ) -> None:
        """Draw the probits and then the gaps, given what the rows' model has `for_levels`."""
        self._draw_probits(products)
        weights, z = self._probits.weights, self._drawn
        pull = -(weights.T @ weights).astype(float)
        if len(z):  # the gradient of log N(z | L)
            rows = gradient[z] if sources is None else sources.projection[z] @ gradient
            pull -= rows.T @ lapack.dgesv(rows[:, z], rows)[2]
        for j, variable, at in self.open:
            room = np.empty((2 * len(variable.values), len(variable.gaps)), np.float32)
            uniforms = self._rng.random(len(variable.gaps))
            odds = np.empty(len(variable.values))
            extra = sources.level_odds(j, variable, pull) if sources else None
            _draw(
                variable, at, self._probits, pull, self._columns, self.codes[j], uniforms, room,
                odds, _NOTHING if extra is None else extra,
            )  # fmt: skip
            if sources and extra is not None:
                sources.follow(j)

    def _draw_probits(self, products: np.ndarray | None) -> None:
        """Each regresses on the columns up to its own, so one Cholesky factor serves all. A common
        scale of u and b is drawn with them, which speeds them up (Liu and Wu, 1999)."""
        (values, _, _, weights), own, rng = self._probits, self._own, self._rng
        given = self._columns[own]
        np.dot(weights[:, own], given, out=values)
        means, low, high = self._flat
        latent.truncated(means, np.float32(1), low, high, np.uint64(values.size), self._clock)
        among = given @ given.T if products is None else square(products, own)
        lower = lapack.dpotrf(among + self._ridge, lower=True)[0]
        weighted = values if self._weights is None else values * self._weights
        root = lapack.dtrtri(lower, lower=True)[0]
        fits = root @ (given @ weighted.T) * self._earlier
        left = np.vecdot(values, weighted) - (fits**2).sum(axis=0)
        scale = np.sqrt(rng.chisquare(among[0, 0], len(left)) / np.maximum(left, 1e-6))
        weights[:, own] = (fits * scale + rng.standard_normal(fits.shape) * self._earlier).T @ root
        values *= scale[:, None].astype(np.float32)


@kernel(fast=True, _nrt=False)
def _draw(
    variable: Variable, at: int, probits: Probits, pull: np.ndarray, columns: np.ndarray,
    codes: np.ndarray, uniforms: np.ndarray, room: np.ndarray, odds: np.ndarray, extra: np.ndarray,
) -> None:  # fmt: skip
    """Draw one variable's gaps, whose questions start at `at`; their u are drawn later.

    The log density of all that follows from the level is quadratic in its columns. Its gradient
    is `pull` times the columns, plus b times the later u. `extra` log odds may be empty.
    """
    first, _, design, turns, gaps = variable
    (levels, width), q = design.shape, len(columns)
    sums, cells = width + levels - 1, room[-1]
    for k in range(sums):  # the gradients, and then the questions' means
        for g in range(len(gaps)):
            room[k, g] = 0
    for c in range(q + len(probits.values)):
        row, gathered = columns[c] if c < q else probits.values[c - q], False
        for k in range(sums if c < q else width):
            if c < q:
                weight = pull[first + k, c] if k < width else probits.weights[at + k - width, c]
            else:
                weight = probits.weights[c - q, first + k]
            if weight:
                for g in range(0 if gathered else len(gaps)):
                    cells[g] = row[np.uint64(gaps[g])]
                total, gathered = room[k], True
                for g in range(len(gaps)):
                    total[g] += np.float32(weight) * cells[g]
    for g in range(len(gaps)):
        i, best = gaps[g], -np.inf
        for turn in range(levels):
            odds[turn] = extra[turns[turn], g] if len(extra) else 0
            for a in range(width):
                change = design[turns[turn], a] - design[codes[i], a]
                for b in range(width if change else 0):
                    other = design[turns[turn], b] - design[codes[i], b]
                    odds[turn] += change * other * pull[first + a, first + b] / 2
                odds[turn] += change * room[a, g]
            best = max(best, odds[turn])
        whole, none_yet = 0.0, 1.0
        for turn in range(levels):
            yes = math.erfc(-room[width + turn, g] * 0.5**0.5) / 2 if turn < levels - 1 else 1.0
            gain = math.exp(odds[turn] - best) if odds[turn] < best else 1.0
            odds[turn] = whole = whole + none_yet * (yes + 1e-100) * gain
            none_yet *= 1 - yes + 1e-15
        turn = 0
        while turn < levels - 1 and odds[turn] < uniforms[g] * whole:
            turn += 1
        codes[i] = turns[turn]
        for a in range(width):
            columns[first + a, i] = design[codes[i], a]
        for asked in range(levels - 1):
            probits.low[at + asked, i] = 0 if turn == asked else -_FAR
            probits.high[at + asked, i] = 0 if turn > asked else _FAR
