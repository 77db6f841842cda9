"""Which discrete variables are categories: related through tables that no straight line sums up.

Each is cross-tabulated with the two that it depends on most. The log-linear model with one term
for each pair, linear in ordered levels, is close to what both a copula and a linear effect of the
levels give (Goodman, 1979). Rating scales get a term more, since some people favour the ends of
every scale. Where that leaves much of the association in a connected group of variables
unexplained, the whole group is scored by its tables.
"""

from itertools import combinations

import numpy as np
from scipy.special import kl_div

from halfseen.graphs import ancestors
from halfseen.plugin import Blocks, Design, Table

_MOST_LEVELS = 100
_RARE = 0.04
_FEW_LEVELS = 12  # with more, a table of three variables is mostly empty
_ROWS = 10_000  # evenly spaced ones, at most
_UNEXPLAINED = 0.12  # of the association; nothing, where half of the group has no order
_NOISE = 3  # the deviance that a degree of freedom may add without making a table worth its cells


def can_count(design: Design) -> bool:
    """Whether a table of counts is right, which it is for independent rows of equal weight."""
    return not (design.nested or design.sampled)


def discrete(table: Table) -> list[int]:
    """The variables whose levels could act. Those of a subgroup's question are mostly unseen."""
    return [
        j
        for j, column in enumerate(table.columns)
        if column.kind != "continuous"
        and column.acts != "latent"
        and (column.gate is None or column.recorded)
        and len(column.levels or np.unique(table.values[:, j])) <= _MOST_LEVELS
    ]


def categories(table: Table) -> list[int]:
    """The nominal variables, and the groups of discrete ones that need tables. Rare levels that act
    need them too: for those, a correlation makes far too much of a single coincidence."""
    if not can_count(table.design):
        return []
    found = {j for j, column in enumerate(table.columns) if column.kind == "nominal"}
    found |= {j for j, column in enumerate(table.columns) if column.recorded and is_rare(table, j)}
    codes = {j: _codes(table.values[:: -(-table.n // _ROWS), j]) for j in discrete(table)}
    codes = {j: column for j, column in codes.items() if 0 < column.max() < _FEW_LEVELS}
    if len(codes) < 2:
        return sorted(found)
    members, stack = np.array([*codes]), np.array([*codes.values()])
    nominal, closest = np.isin(members, [*found]), _closest(stack)
    linked = np.eye(len(members), dtype=bool)
    for v, others in enumerate(closest):
        linked[v, others] = linked[others, v] = True
    for group in np.unique(ancestors(linked), axis=0):
        triples = {
            tuple(sorted([int(v), *closest[v]])) for v in np.flatnonzero(group) if closest[v]
        }
        fits = [_lack_of_fit(stack[list(triple)], nominal[list(triple)]) for triple in triples]
        association, deviance, freedom = np.sum(fits, axis=0) if fits else np.zeros(3)
        allowed = _UNEXPLAINED * (1 - 2 * nominal[group].mean()) * association
        if deviance > allowed + _NOISE * freedom + 20:
            found.update(members[group].tolist())
    return sorted(found)


def _codes(values: np.ndarray) -> np.ndarray:
    """Levels from 0, and -1 for a gap."""
    codes = np.unique(values, return_inverse=True)[1]
    return np.where(np.isnan(values), -1, codes)


def _closest(codes: np.ndarray) -> list[list[int]]:
    """For each variable, up to two others on which it clearly depends, by Pearson's chi-squared."""
    blocks = Blocks.of(codes.max(axis=1) + 1)
    level = np.arange(blocks.size) - blocks.first[blocks.owners]
    indicators = (codes[blocks.owners] == level[:, None]).astype(np.float32)
    counts = indicators @ indicators.T
    margins = np.add.reduceat(counts, blocks.first, axis=1)[:, blocks.owners]
    ratios = counts * (counts - 1) / np.maximum(margins * margins.T, 1)  # a lone row proves nothing
    freedom = np.outer(blocks.widths - 1, blocks.widths - 1)
    excess = blocks.sums(counts) * (blocks.sums(ratios) - 1) + 2 * blocks.widths.mean()
    excess = excess - 5 * np.sqrt(2 * freedom) - 10
    np.fill_diagonal(excess, 0)
    best = np.argsort(-excess, axis=1, kind="stable")[:, :2]
    return [[int(u) for u in row if excess[v, u] > 0] for v, row in enumerate(best)]


def _lack_of_fit(codes: np.ndarray, nominal: np.ndarray) -> tuple[float, float, float]:
    """The deviance of independence, that of the linear model, and its degrees of freedom."""
    shape, codes = codes.max(axis=1) + 1, codes[:, (codes >= 0).all(axis=0)]
    counts = np.bincount(np.ravel_multi_index(codes, shape), minlength=shape.prod()).astype(float)
    levels = np.indices(shape).reshape(len(shape), -1)
    margins = [np.bincount(level, counts) for level in levels]
    alone = np.prod([margin[level] for margin, level in zip(margins, levels, strict=True)], axis=0)
    counts, levels = counts[alone > 0], levels[:, alone > 0]
    alone = alone[alone > 0] / max(counts.sum(), 1) ** (len(shape) - 1)
    indicators = [np.eye(k)[level] for k, level in zip(shape, levels, strict=True)]
    scores = [
        _first_axis(j, indicators, counts)[level] if nominal[j] else level / (shape[j] - 1)
        for j, level in enumerate(levels)
    ]
    bends = [
        (score - 0.5) ** 2
        for score, k, free in zip(scores, shape, nominal, strict=True)
        if k > 3 and not free
    ]
    pairs = [a * b for terms in (scores, bends) for a, b in combinations(terms, 2)]
    design = np.column_stack([*indicators, *pairs])
    fitted = alone
    for _ in range(12):  # Newton's method, in steps that are kept short
        curve = design.T * fitted @ design + 1e-6 * np.eye(design.shape[1])
        step = design @ np.linalg.solve(curve, (counts - fitted) @ design)
        fitted = fitted * np.exp(step / max(1, step.max(initial=0) / 2))
    association, deviance = (2 * kl_div(counts, expected).sum() for expected in (alone, fitted))
    return association, deviance, max(np.minimum(fitted, 1).sum() - (shape.sum() + 1), 0)


def _first_axis(j: int, indicators: list[np.ndarray], counts: np.ndarray) -> np.ndarray:
    """The scores of a nominal variable's levels that go best with the others (correspondence)."""
    own, others = indicators[j].T * counts, np.hstack(indicators[:j] + indicators[j + 1 :])
    rows, columns = own.sum(axis=1) + 1e-9, counts @ others + 1e-9
    residuals = (own @ others - np.outer(rows, columns) / rows.sum()) / np.sqrt(
        np.outer(rows, columns)
    )
    scores = np.linalg.svd(residuals)[0][:, 0] / np.sqrt(rows)
    return scores / max(np.abs(scores[rows > 0.5]).max(initial=0), 1e-9) * (rows > 0.5)


def is_rare(table: Table, j: int) -> bool:
    """Whether a binary variable has a level that hardly any rows have."""
    if table.columns[j].kind != "binary":
        return False
    cells = table.values[:, j]
    lower = np.count_nonzero(cells == np.nanmin(cells)) / np.count_nonzero(cells == cells)
    return bool(min(lower, 1 - lower) < _RARE)
