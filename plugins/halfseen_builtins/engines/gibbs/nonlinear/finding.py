"""Which curves and interactions the data show, from a chain of the plain copula.

Each latent column's residual is screened against squares, cubes and products of the others. The
best candidates then enter one at a time, by their gain in likelihood, as long as a test that allows
for unequal variances passes and no variable comes to depend on itself. The chain's own draws in the
gaps hold no such term, so they can hide one but not make one. In a small table, each row's part is
averaged over several states of the chain, which takes the draws' noise out of the test.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy.special import ndtri

from halfseen.plugin import Table, Term
from halfseen_builtins.engines.gibbs.chain import Chain
from halfseen_builtins.engines.gibbs.designs.independent import ROWS
from halfseen_builtins.engines.gibbs.posterior import row_order

_STACKED, _COPIES, _APART = 4000, 6, 2  # rows, states of the chain, and sweeps between those
_NEAR = 30  # the columns whose products are tried for an outcome
_CANDIDATES, _MOST = 80, 24
_ROWS_A_TERM = 25
_LEAST_SHARE = 0.003  # of the outcome's residual variance, for a term to be worth its time
_FEW_GAPS = 0.01  # the share of rows below which a variable's gaps cannot flatten a term
_COMMON = 10  # rows at each level of a factor with two


@dataclass(frozen=True, eq=False)
class _Shape:
    """A function of one variable, with its standardised `cells` in the rows that are looked at."""

    name: str
    factor: tuple[np.ndarray, np.ndarray]
    cells: np.ndarray

    def power(self, exponent: int) -> "_Shape":
        """Less its straight part."""
        raised = self.cells**exponent
        mean, slope = raised.mean(), raised @ self.cells / len(raised)
        cells, (grid, values) = raised - mean - slope * self.cells, self.factor
        spread = max(cells.std(), 1e-6)
        curve = (values**exponent - mean - slope * values) / spread
        return _Shape(self.name, (grid, curve), cells / spread)


def found_terms(
    table: Table, known: Sequence[Term], chain: Chain, complete: Callable[[], np.ndarray]
) -> list[Term]:
    """The `known` terms and those found. `complete` gives the chain's present table."""
    rows, layout = slice(None, None, -(-table.n // ROWS)), chain.layout
    copies, states, tables = int(np.clip(_STACKED // table.n, 1, _COPIES)), [], []
    for copy in range(copies):
        for _ in range(_APART if copy else 0):
            chain.sweep()
        means = chain.model.expected()
        state = (chain.latent[: layout.q] - (0 if means is None else means))[
            : table.blocks.size, rows
        ].astype(float)
        state -= state.mean(axis=1, keepdims=True)
        states.append(state / state.std(axis=1, keepdims=True).clip(1e-6))
        tables.append(complete()[row_order(table)][rows])
    latent, completed = np.hstack(states), np.vstack(tables)
    scales = [*_scales(table, completed, _COMMON * copies)]
    if not scales or table.n < 2 * len(latent) + _ROWS_A_TERM:
        return [*known]
    gaps = {
        n
        for n, k in zip(table.names, table.overlap.diagonal(), strict=True)
        if k < table.n * (1 - _FEW_GAPS)
    }
    outcomes = {
        table.names[layout.blocks.owners[c]]: int(c) for c in np.flatnonzero(layout.continua)
    }
    candidates, bar = _screened(latent, outcomes, scales, gaps, copies)
    given = dict(zip(table.names, completed.T, strict=True))
    return _Selection(latent, outcomes, known, given).of(candidates, bar, scales, copies)


def _scales(table: Table, completed: np.ndarray, least: int) -> Iterator[list[_Shape]]:
    """For each column that can be a factor: its normal scores and, if they differ, its values."""
    for column, own, cells in zip(table.columns, table.values.T, completed.T, strict=True):
        if column.gate is not None or column.name in table.design.censored:
            continue
        grid = np.unique(own[~np.isnan(own)])
        codes, order = np.empty(len(cells), int), cells.argsort()
        codes[order] = grid.searchsorted(cells[order]).clip(max=len(grid) - 1)
        counts = np.bincount(codes, minlength=len(grid))
        shares = (counts + 1e-3) / (counts + 1e-3).sum()
        scores = ndtri((shares.cumsum() - shares / 2).clip(0.5 / len(cells), 1 - 0.5 / len(cells)))
        choices = (
            [[grid == level] for level in grid] if column.kind == "nominal" else [[scores, grid]]
        )
        for curves in choices:
            shapes = []
            for curve in curves[: 1 + (len(grid) > 2)]:
                if (curve[codes] != curve[counts.argmax()]).sum() >= least:
                    curve = (curve - shares @ curve) / curve[codes].std()
                    shapes.append(_Shape(column.name, (grid, curve), curve[codes]))
            if shapes:
                yield shapes


Candidate = tuple[str, tuple[_Shape, ...]]


def _screened(
    latent: np.ndarray,
    outcomes: dict[str, int],
    scales: list[list[_Shape]],
    gaps: set[str],
    copies: int,
) -> tuple[list[Candidate], float]:
    """The likeliest candidates, and the chi-square that one needs among so many."""
    n, names = latent.shape[1], np.array([own[0].name for own in scales])
    gram = latent @ latent.T / n
    residuals = np.linalg.inv(gram + 1e-4 * np.eye(len(gram))) @ latent
    residuals = (residuals / residuals.std(axis=1, keepdims=True).clip(1e-9)).astype(np.float32)
    curves = [curve for own in scales if len(own) > 1 for curve in _curves(own)]
    plain, bent = (
        np.array([shape.cells for shape in shapes], np.float32).reshape(-1, n)
        for shapes in ([own[0] for own in scales], curves)
    )
    of_curves, related = (residuals @ bent.T) ** 2 / n, np.abs(latent.astype(np.float32) @ plain.T)
    spreads, owners = (plain**2 @ (plain**2).T).clip(1), np.array([curve.name for curve in curves])
    holed, curve_holed = np.isin(names, [*gaps]), np.isin(owners, [*gaps])
    found: list[tuple[float, str, list[list[_Shape]]]] = []
    least, tried = max(2.0 * copies, _LEAST_SHARE * n / 2), 1
    for outcome, c in outcomes.items():
        wanted = (owners != outcome) & (curve_holed | (outcome in gaps))
        for k in np.flatnonzero(wanted & (of_curves[c] > least)):
            found.append((of_curves[c, k], outcome, [[curves[k]]]))
        near = np.argsort(-related[c])[:_NEAR]
        near = near[names[near] != outcome]
        pairs = holed[near] | holed[near, None] | (outcome in gaps)
        pairs = np.triu(pairs & (names[near] != names[near, None]))
        scores = ((plain[near] * residuals[c]) @ plain[near].T) ** 2 / spreads[near][:, near]
        for a, b in zip(*np.nonzero(pairs & (scores > least)), strict=True):
            found.append((scores[a, b], outcome, [scales[near[a]], scales[near[b]]]))
        tried += int(wanted.sum() + pairs.sum())
    bar = 2 * np.log(tried) + 3
    best = sorted((each for each in found if each[0] > copies * bar / 3), key=lambda each: -each[0])
    return [(y, shapes) for _, y, own in best[:_CANDIDATES] for shapes in product(*own)], bar


def _curves(own: list[_Shape]) -> list[_Shape]:
    """The last is what the values add to their normal scores."""
    scores, values = own
    slope = values.cells @ scores.cells / len(scores.cells)
    spread = max((values.cells - slope * scores.cells).std(), 1e-6)
    straight = _Shape(values.name, values.factor, (values.cells - slope * scores.cells) / spread)
    return [scores.power(2), scores.power(3), values.power(2), straight]


class _Selection:
    """Forward selection. Every term that is in serves every outcome that it does not follow."""

    def __init__(
        self, latent: np.ndarray, outcomes: dict[str, int], terms: Sequence[Term],
        given: dict[str, np.ndarray],
    ) -> None:  # fmt: skip
        self._latent, self._outcomes, self._given = latent, outcomes, given
        self._terms, self._cells = list[Term](), list[np.ndarray]()
        self._later: dict[str, set[str]] = {name: {name} for name in given}
        for term in terms:
            self._add(term)

    def _add(self, term: Term) -> None:
        cells = np.prod([np.interp(self._given[n], *f) for n, f in term.factors.items()], axis=0)
        self._terms.append(term)
        self._cells.append((cells - cells.mean()) / max(cells.std(), 1e-12))
        following = set[str]().union(*map(self._later.__getitem__, term.outcomes))
        for later in self._later.values():
            later |= following if later & term.factors.keys() else set()

    def of(
        self, candidates: list[Candidate], bar: float, scales: list[list[_Shape]], copies: int
    ) -> list[Term]:
        n = self._latent.shape[1] // copies
        waiting = dict.fromkeys(candidates, np.inf)  # each one's gain when it was last tried
        fresh: set[Candidate] = set()
        fits: dict[str, tuple[np.ndarray, np.ndarray, np.ndarray]] = {}
        room = min(_MOST, n // _ROWS_A_TERM)
        while waiting and room:
            outcome, shapes = best = max(waiting, key=waiting.__getitem__)
            if self._later[outcome] & {shape.name for shape in shapes}:
                del waiting[best]
            elif best not in fresh:
                fits[outcome] = fits.get(outcome) or self._fit(outcome)
                share, chi2 = _gain(
                    *fits[outcome], np.prod([s.cells for s in shapes], axis=0), copies
                )
                waiting[best] = share
                fresh.add(best)
                if chi2 < bar or share < _LEAST_SHARE:
                    del waiting[best]
            else:
                for shape in shapes:  # a product needs its factors, and a square its base
                    base = next(own for own in scales if own[0].name == shape.name)
                    if len(shapes) > 1 or len(base) > 1:
                        part = shape if len(shapes) > 1 else base[1]
                        self._add(Term((outcome,), {part.name: part.factor}))
                self._add(Term((outcome,), {shape.name: shape.factor for shape in shapes}))
                del waiting[best]
                fresh, fits, room = set(), {}, room - 1
        return self._terms

    def _fit(self, outcome: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The outcome's regressors, the inverse of their products, and its residual."""
        c, later = self._outcomes[outcome], self._later[outcome]
        terms = zip(self._terms, self._cells, strict=True)
        usable = [cells for term, cells in terms if not later & term.factors.keys()]
        matrix = np.vstack((self._latent[:c], self._latent[c + 1 :], *usable), dtype=np.float32)
        gram = (matrix @ matrix.T).astype(float)
        inverse = np.linalg.inv(gram + 1e-4 * matrix.shape[1] * np.eye(len(gram)))
        return matrix, inverse, _residual(matrix, inverse, self._latent[c])


def _residual(matrix: np.ndarray, inverse: np.ndarray, values: np.ndarray) -> np.ndarray:
    values = (values - values.mean()).astype(np.float32)
    return np.asarray(values - (inverse @ (matrix @ values)).astype(np.float32) @ matrix, float)


def _gain(
    matrix: np.ndarray, inverse: np.ndarray, residual: np.ndarray, cells: np.ndarray, copies: int
) -> tuple[float, float]:
    """The share of the residual that `cells` explain, and the robust score test's chi-square."""
    new = _residual(matrix, inverse, cells)
    if not new.var() > 1e-3 * cells.var():
        return 0.0, 0.0
    parts = (new * residual).reshape(copies, -1).sum(axis=0)
    square = parts.sum() ** 2
    return square / (new @ new) / (residual @ residual), square / max(parts @ parts, 1e-12)
