"""The terms as columns of a table, and the order of the joint model. Chains share this."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from graphlib import TopologicalSorter

import numpy as np
from scipy.special import ndtri

from halfseen.plugin import Column, Table, Term
from halfseen_builtins.engines.gibbs.margins import Margin

_DEPTHS = np.arange(1, 21) * 0.15  # of the latent values of the levels beyond the observed range
_TAIL, _TAIL_CELLS = 0.1, 10  # the observed cells that count as a tail
_OUTER = 0.2  # the share of a factor's values that give its course in a tail
_AS_LATENT = 0.995  # a curve that correlates so with the normal scores adds nothing to them
_NEW = 1e-3  # the share of a column's spread that those before it must leave


class TermColumns:
    """`table` has a last column for each term that adds something. Its rows are in a chain's order.

    The `sources` are the variables that terms are made of. Source s has the distinct values
    `grids[s]`, of which the outer `tails[s]` are rare or not observed, and the `codes[s]` of its
    cells among them, with -1 in gaps. Term t is `by_row[t]` times, for each source whose `places[t,
    s]` is not -1, `factors[places[t, s] + code]`.
    """

    def __init__(self, table: Table, terms: Sequence[Term], order: np.ndarray | slice) -> None:
        self._given = table
        self._levels = {name: _levels(table, name) for term in terms for name in term.factors}
        kept = [*self._adding(terms, order)]
        names = sorted({name for _, factors, _ in kept for name in factors})
        self.sources = [table.names.index(name) for name in names]
        ends = [_ends(table, j) for j in self.sources]
        self.tails = [
            [
                len(end) and len(end) + _in_tail(shares, table.n)
                for end, shares in zip(own, (s, s[::-1]), strict=True)
            ]
            for own, s in zip(ends, (self._levels[name][2] for name in names), strict=True)
        ]
        self.grids = [
            np.r_[a, self._levels[n][0], b] for n, (a, b) in zip(names, ends, strict=True)
        ]
        self.codes = np.array([self._levels[n][1] for n in names], np.int32).reshape(-1, table.n)
        self.codes += (self.codes >= 0) * np.array([len(below) for below, _ in ends], np.int32)[
            :, None
        ]
        self.by_row = np.array([by_row for *_, by_row in kept], np.float32)
        self.places, values = np.full((len(kept), len(names)), -1), [np.zeros(0)]
        for t, (_, factors, _) in enumerate(kept):
            for name, factor in factors.items():
                self.places[t, s := names.index(name)] = sum(map(len, values))
                grid, (below, above) = self._levels[name][0], ends[s]
                values += _continued(grid, factor, below), factor
                values.append(_continued(grid[::-1], factor[::-1], above))
        self.factors = np.concatenate(values)
        self.first = table.blocks.size
        self.moving = [
            s
            for s, j in enumerate(self.sources)
            if not table.columns[j].recorded and (self.codes[s] < 0).any()
        ]
        added = tuple(
            Column(" x ".join(factors) + f" (term {t + 1})", "continuous")
            for t, (_, factors, _) in enumerate(kept)
        )
        values_ = np.c_[table.values, np.zeros((table.n, len(kept)))]
        self.table = replace(table, values=values_, columns=table.columns + added)
        self.order = self._order([term for term, *_ in kept])

    def _adding(
        self, terms: Sequence[Term], order: np.ndarray | slice
    ) -> Iterator[tuple[Term, dict[str, np.ndarray], np.ndarray]]:
        """Centred and scaled, without those that repeat others."""
        curves = {name: self._spanned(name) for name in self._levels}
        products: list[np.ndarray] = []
        for term in terms:
            by_row = np.ones(self._given.n) if term.by_row is None else term.by_row[order]
            factors = {n: np.interp(self._levels[n][0], *f) for n, f in term.factors.items()}
            if len(factors) == 1 and term.by_row is None:
                [(name, factor)] = factors.items()
                _, _, shares, scores = self._levels[name]
                new = _beyond(factor, curves[name], shares)
                if new is not None and abs(shares @ (new * scores)) < _AS_LATENT:
                    yield term, {name: new}, by_row
            elif factors:
                factors = {n: f - self._levels[n][2] @ f for n, f in factors.items()}
                cells = np.prod([np.r_[f, 0][self._levels[n][1]] for n, f in factors.items()], 0)
                cells = cells * by_row
                if _beyond(cells, products, np.full(len(cells), 1 / len(cells))) is not None:
                    yield term, factors, by_row / cells.std()

    def _spanned(self, name: str) -> list[np.ndarray]:
        """The curves that a variable's own columns give."""
        column, curves = self._given.columns[self._given.names.index(name)], list[np.ndarray]()
        steps, shares = np.arange(len(self._levels[name][0])), self._levels[name][2]
        own = np.eye(len(steps)) if column.kind == "nominal" else [steps] * column.recorded
        for curve in own:
            _beyond(curve, curves, shares)
        return curves

    def _order(self, terms: list[Term]) -> np.ndarray:
        """The matrix columns: levels, then each source followed by the terms that it completes."""
        table, sorter = self._given, TopologicalSorter[str]()
        for term in terms:
            for name in term.factors:
                sorter.add(name)
            for outcome in term.outcomes:
                sorter.add(outcome, *term.factors)
        names = [c.name for c in table.columns if c.recorded]
        names += [n for n in sorter.static_order() if table.names.index(n) in self.sources]
        place = {name: k for k, name in enumerate(dict.fromkeys([*names, *table.names]))}
        keys = [place[table.names[j]] for j in table.blocks.owners]
        last_level = sum(column.recorded for column in table.columns) - 1
        keys += [max(last_level, *map(place.__getitem__, term.factors)) for term in terms]
        return np.argsort(keys, kind="stable")


def _levels(table: Table, name: str) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """A variable's distinct values, its codes, and the values' shares and normal scores. The scores
    are 0 where they are not what the chain holds."""
    j = table.names.index(name)
    cells, column = table.values[:, j], table.columns[j]
    grid, counts = np.unique(cells[~np.isnan(cells)], return_counts=True)
    shares = counts / counts.sum()
    scores = ndtri(shares.cumsum() - shares / 2) * (column.kind == "continuous")
    return grid, np.where(np.isnan(cells), -1, grid.searchsorted(cells)), shares, scores


def _ends(table: Table, j: int) -> tuple[np.ndarray, np.ndarray]:
    """The values that a gap can take below and above the observed ones."""
    cells = table.values[:, j]
    if table.columns[j].kind != "continuous" or not (gaps := np.isnan(cells)).any():
        return np.zeros(0), np.zeros(0)
    return Margin(np.sort(cells[~gaps]), True, table.limits[j]).tails(_DEPTHS)


def _in_tail(shares: np.ndarray, n: int) -> int:
    """How many of the first observed values belong to the tail."""
    count = np.searchsorted(shares.cumsum(), min(max(_TAIL, _TAIL_CELLS / n), 0.3)) + 1
    return min(int(count), (len(shares) - 1) // 2)


def _continued(grid: np.ndarray, factor: np.ndarray, at: np.ndarray) -> np.ndarray:
    """A factor beyond the start of its grid, by the parabola that fits it there."""
    if not len(at):
        return at
    near = slice(max(int(_OUTER * len(grid)), 6))
    away = grid[near] - grid[0]
    powers = (np.r_[away, at - grid[0]][:, None] / away[-1]) ** [0, 1, 2]
    fit = np.linalg.lstsq(powers[: len(away)], factor[near])[0]
    return np.asarray(factor[0] + powers[len(away) :, 1:] @ fit[1:])


def _beyond(values: np.ndarray, known: list[np.ndarray], shares: np.ndarray) -> np.ndarray | None:
    """What `values` add to the orthonormal `known`, which it then joins; or None."""
    left = values - shares @ values
    spread = np.sqrt(shares @ left**2)
    for other in known:
        left = left - other * (shares @ (left * other))
    if not (size := np.sqrt(shares @ left**2)) > _NEW * spread:
        return None
    known.append(left / size)
    return known[-1]
