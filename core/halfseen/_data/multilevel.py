"""The tables that a nested design makes of one: within groups, between them, and with lags."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from scipy.special import ndtri

from halfseen._base.errors import HalfseenError
from halfseen._data.column import Column
from halfseen._data.design import Design
from halfseen._data.rows import Rows

if TYPE_CHECKING:
    from halfseen._data.table import Table


def within(table: "Table") -> "Table":
    """The columns that vary within groups. The others become the design's `covariates`."""
    design, rows = table.design, table.design.rows
    constant = [name for name in table.names if name in design.constant]
    if not constant or rows is None:
        return table
    covariates = np.nan_to_num(normal_scores(between(table.select(constant))))
    varying = table.select([name for name in table.names if name not in constant])
    return replace(varying, design=replace(design, rows=replace(rows, covariates=covariates)))


def between(table: "Table") -> "Table":
    """See `Table.between`."""
    design, rows = table.design, table.design.rows
    if rows is None or not design.groups or design.sampled:
        raise HalfseenError(
            "This table has no groups with levels of their own. Read it with group."
        )
    columns, values = list[Column](), []
    for column, cells in zip(table.columns, table.values.T, strict=True):
        if column.name in design.constant:
            columns.append(column)
            values.append(group_values(cells, rows, design.constant[column.name]))
        else:
            columns += [Column(label, "continuous") for label in column.labels]
            means = rows.means(_without_trend(normal_scores(table.select([column.name])), rows))
            values += [*means.T.round(9)]  # a balanced column's means differ only by rounding
    made = replace(table, values=np.array(values).T, columns=tuple(columns))
    return replace(made, frame=None, header=None, design=of_one_row_each(design))


def of_one_row_each(design: Design) -> Design:
    """What is left of a design in a table of its groups."""
    censored = {name: event for name, event in design.censored.items() if name in design.constant}
    if not censored or (rows := design.rows) is None:
        return Design()
    events = {name: rows.means(rows.events[name][:, None] * 1.0)[:, 0] > 0 for name in censored}
    each = Rows(np.arange(len(rows.counts)), events=events)
    return Design(censored=censored, endings=design.endings, rows=each)


def group_values(cells: np.ndarray, rows: Rows, rise: float) -> np.ndarray:
    """Each group's value of a constant column: its median, at its first time if it is a clock."""
    cells = cells - rise * rows.elapsed
    seen = np.bincount(rows.groups, ~np.isnan(cells)).astype(np.int64)
    middle = rows.counts.cumsum() - rows.counts + np.maximum(seen - 1, 0) // 2
    return np.asarray(cells[np.lexsort((cells, rows.groups))[middle]])


def with_lags(table: "Table") -> "Table":
    """See `Table.with_lags`."""
    design = table.design
    lags = {name: lag for lag, name in design.lagged.items() if lag not in table.names}
    own = [j for j, name in enumerate(table.names) if name in lags]
    if not own or design.rows is None:
        return table
    previous, now = design.rows.previous, table.values.T
    values = np.vstack((now, np.where(previous >= 0, now[own][:, previous], np.nan)))
    before = (table.columns[j] for j in own)
    columns = (replace(c, name=lags[c.name], gate=lags.get(c.gate or "")) for c in before)
    return replace(table, values=values.T, columns=(*table.columns, *columns))


def normal_scores(table: "Table") -> np.ndarray:
    """The table's indicators, and the normal scores of its other columns."""
    scores, rows = table.expanded(), table.design.rows
    for column, first in zip(table.columns, table.blocks.first, strict=True):
        cells = scores[:, first]
        seen = ~np.isnan(cells)
        if column.name in table.design.censored and rows is not None:
            low, high = rows.bounds(column.name, cells)
            tail = np.hypot(low + 0.3, 1) / 2 + (low + 0.3) / 2 + 0.1  # near the mean above `low`
            cells[seen] = np.where(rows.events[column.name], high, tail)[seen]
        elif column.kind != "nominal":
            _, codes, counts = np.unique(cells[seen], return_inverse=True, return_counts=True)
            cells[seen] = ndtri((counts.cumsum() - counts / 2) / seen.sum())[codes]
    return scores


def _without_trend(scores: np.ndarray, rows: Rows) -> np.ndarray:
    """A group that was followed for longer would otherwise seem to have another level."""
    if not rows.trend.size:
        return scores
    trend = rows.centred(np.where(np.isnan(scores[:, :1]), np.nan, rows.trend))
    trend, moves = np.nan_to_num(trend), np.nan_to_num(rows.centred(scores))
    return np.asarray(scores - rows.trend @ np.linalg.lstsq(trend.T @ trend, trend.T @ moves)[0])
