"""Each row's value on each construct: a score, or a draw that allows for its error.

A score s is the construct plus an error of variance V. Given all that is known of the row, x, with
covariance S, that error is N(V [S^-1 x]_s, V - V [S^-1]_ss V). The score less a draw of it is a
plausible value (Mislevy, 1991): regressions on such values are those on the construct itself.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from halfseen._base.names import places
from halfseen._data import scales as scaling
from halfseen._data.column import Column
from halfseen._data.multilevel import normal_scores
from halfseen._data.rows import Rows
from halfseen._data.scales import Scale
from halfseen._data.table import Table
from halfseen._inference.scales import factor
from halfseen.linalg import to_correlation


def scored(table: Table, scales: Sequence[Scale]) -> Table:
    """With one column in place of each scale's items: their weighted normal scores, standardised.
    It is missing where all of them are."""
    if not scales:
        return table
    present = {
        scale.name: [item for item in scale.items if item in table.names] for scale in scales
    }
    given = {name: items for name, items in present.items() if items}
    own, by_name = scaling.owners(given), {scale.name: scale for scale in scales}
    columns, values = dict[str, Column](), []
    for column, cells in zip(table.columns, table.values.T, strict=True):
        if (name := own.get(column.name, column.name)) in columns:
            continue
        gate = column.gate and own.get(column.gate, column.gate)
        if len(given.get(name, ())) < 2:
            columns[name] = replace(column, name=name, gate=gate)
            values.append(cells)
        else:
            items = table.select(given[name])
            gated = all(item.gate == column.gate for item in items.columns)
            columns[name] = Column(name, "continuous", gate=gate if gated else None)
            values.append(_score(items, by_name[name]))
    left_out = {name: why for name, why in table.left_out.items() if name not in columns}
    made = replace(
        table, values=np.array(values).T, columns=(*columns.values(),), left_out=left_out
    )
    return replace(made, design=scaling.design_of(table.design, given))


def _score(items: Table, scale: Scale) -> np.ndarray:
    found, z = np.array(scale.loadings)[places(items.names, scale.items)], _standard(items)
    weights = factor.weights(found)
    information = ~np.isnan(z) @ (weights * found)
    score = np.nan_to_num(z) @ weights / np.where(information > 0, information, np.nan)
    return np.asarray((score - np.nanmean(score)) / np.nanstd(score))


def _standard(table: Table) -> np.ndarray:
    z = normal_scores(table)
    return np.asarray((z - np.nanmean(z, axis=0)) / np.maximum(np.nanstd(z, axis=0), 1e-12))


def plausible(table: Table, scales: Sequence[Scale], rng: np.random.Generator) -> np.ndarray:
    """The values of `scored(table)` for a table without gaps, with each construct drawn. Its unit
    is its standard deviation: within groups, if it varies in them. The loadings and covariances are
    drawn too, by a Bayesian bootstrap of the design's units."""
    nodes, design = scored(table, scales), table.design
    rows = design.rows or Rows(np.arange(table.n))
    weights = rows.scaled * rng.exponential(size=rows.units.max() + 1)[rows.units]
    drawn = [s for s in scales if len({*s.items} & {*table.names}) > 1]
    values, others = (
        nodes.values.copy(),
        nodes.select([n for n in nodes.names if n not in {s.name for s in drawn}]),
    )
    known = np.c_[others.expanded(), normal_scores(others), *rows.events.values()]
    for constant in (False, True):
        if not (chosen := [s for s in drawn if (s.items[0] in design.constant) == constant]):
            continue
        own = rows if design.nested and not constant else None
        scores, noise = zip(
            *(_measured(table, scale, weights, own) for scale in chosen), strict=True
        )
        at = places((scale.name for scale in chosen), nodes.names)
        rest = np.delete(
            values[:, places((s.name for s in drawn), nodes.names)],
            places((s.name for s in chosen), (s.name for s in drawn)),
            axis=1,
        )
        given = np.c_[np.array(scores).T, rest, known]
        if constant:
            values[:, at] = _less_error(
                rows.means(given), np.array(noise), weights[rows.first], rng
            )[rows.groups]
        else:
            values[:, at] = _less_error(
                given if own is None else _with_neighbours(given, own),
                np.array(noise),
                weights,
                rng,
            )
    return values


def _measured(
    table: Table, scale: Scale, weights: np.ndarray, within: Rows | None
) -> tuple[np.ndarray, float]:
    """A score that is the construct plus an error, and that error's variance."""
    items = [item for item in scale.items if item in table.names]
    z = _standard(table.select(items))
    moves = z if within is None else within.centred(z)
    covariance = np.cov(moves.T, aweights=weights) + 1e-9 * np.eye(len(items))
    if within is not None:
        covariance *= len(z) / (len(z) - len(within.counts))
    matrix = to_correlation(covariance)
    found = factor.loadings(matrix, np.array(scale.loadings)[places(items, scale.items)])
    mixing = factor.weights(found)
    return z @ (mixing / np.sqrt(covariance.diagonal())), max(
        float(mixing @ matrix @ mixing) - 1, 0
    )


def _with_neighbours(given: np.ndarray, rows: Rows) -> np.ndarray:
    """A group's other rows tell of a row's construct too, and above all the waves beside it."""
    counts = rows.counts[rows.groups][:, None]
    others = np.where(
        counts > 1, rows.means(given)[rows.groups] * counts - given, given.mean(axis=0)
    ) / np.maximum(counts - 1, 1)
    parts, linked = [given, others, rows.trend], np.flatnonzero(rows.previous >= 0)
    for here, there in ((linked, rows.previous[linked]), (rows.previous[linked], linked)) * bool(
        len(linked)
    ):
        parts.append(others.copy())
        parts[-1][here] = given[there]
    return np.hstack(parts)


def _less_error(
    given: np.ndarray, noise: np.ndarray, weights: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """The scores are the first columns of `given`, and `noise` has their errors' variances."""
    k, centred = len(noise), given - np.average(given, axis=0, weights=weights)
    centred[:, k:] /= np.maximum(centred[:, k:].std(axis=0), 1e-9)
    covariance = centred.T * weights @ centred / weights.sum()
    slopes = np.linalg.pinv(covariance, 1e-8, hermitian=True)[:, :k] * noise
    values, vectors = np.linalg.eigh(np.diag(noise) - noise[:, None] * slopes[:k])
    spread = vectors * np.sqrt(np.maximum(values, 0)) @ vectors.T
    return np.asarray(
        centred[:, :k] - centred @ slopes + rng.standard_normal((len(given), k)) @ spread
    )
