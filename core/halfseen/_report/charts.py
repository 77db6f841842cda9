"""Pictures of points and lines: the map, the evidence for k, the dendrogram and the chains."""

from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from halfseen._data.estimate import Estimate
from halfseen._report.canvas import COLOURS, INK, MUTED, canvas, write
from halfseen._report.words import NAMED, ems, labels, members
from halfseen._results.imputation import Imputation
from halfseen._results.partition import Partition

_RADIUS, _ALL_NAMED = 6, 45
_TURNS = np.radians([0, 180, 90, 270, 30, 150, 210, 330, 60, 120, 240, 300])


def variable_map(partition: Partition) -> Any:
    """The variables as points, each with its cluster's number; close points are related."""
    points = partition.map.to_numpy()[:, :2]
    p, width = len(points), 360 if len(points) <= _ALL_NAMED else 540
    points = (points - points.min(axis=0)) * (width - 110) / (np.ptp(points, axis=0).max() or 1)
    points += np.array([55, 30])
    size = width, points[:, 1].max() + 30
    clusters, names = partition.assignment, labels(partition.names, 22)
    firsts = [partition.names.index(group[0]) for k, group in members(partition).items() if k]
    numbered = list(range(p)) if p <= NAMED else firsts[:NAMED]
    colours = np.where(clusters > 0, np.take(COLOURS, clusters - 1, mode="wrap"), MUTED)
    with canvas(*size, (2, 2, 2, 2), names) as axes:
        if p > NAMED:
            axes.scatter(points[:, 0], points[:, 1], s=6, c=colours, linewidths=0, alpha=0.5)
        discs = _apart(points[numbered])
        for j, (x, y) in zip(numbered, discs, strict=True):
            write(axes, x, y, str(clusters[j] or "\N{EN DASH}"), color="white", size=7)
        x, y = discs.T
        axes.scatter(x, y, s=(2 * _RADIUS) ** 2, c=colours[numbered], linewidths=0, zorder=2.5)
        named = set(range(p) if p <= _ALL_NAMED else firsts[:_ALL_NAMED])
        _name_points(axes, discs, [names[j] if j in named else "" for j in numbered], size)
        axes.set(xlim=(0, size[0]), ylim=(0, size[1]))
        axes.set_axis_off()
    return axes.figure


def _apart(points: np.ndarray) -> np.ndarray:
    """Nudge discs until none hides another."""
    turn = np.arange(len(points)) * 2.4
    points = points + 0.01 * np.c_[np.cos(turn), np.sin(turn)]
    for _ in range(60):
        between = points[:, None] - points
        distances = np.hypot(*between.T) + 1e-9
        push = np.maximum(2 * _RADIUS + 0.5 - distances, 0) / distances
        points += 0.4 * (between * push[..., None]).sum(axis=1)
    return points


def _name_points(
    axes: Axes, points: np.ndarray, names: list[str], size: tuple[float, float]
) -> None:
    """Put each name in the nearest free place, with a line to its point if that is not close."""
    ways = np.tile(np.c_[np.cos(_TURNS), np.sin(_TURNS)], (6, 1))
    reaches = _RADIUS + 1.5 + 10 * np.repeat(np.arange(6), len(_TURNS))[:, None]
    centres, halves = points, np.full_like(points, _RADIUS - 0.5)
    for point, name in zip(points, names, strict=True):
        half, touching = np.array([4 * ems(name), 4.5]), point + ways * reaches
        places = touching + half * np.sign(ways.round(6))
        hits = (np.abs(places[:, None] - centres) < half + halves).all(axis=2).any(axis=1)
        free = np.flatnonzero(~hits & ((places >= half) & (places <= size - half)).all(axis=1))
        if name and len(free):
            place, side = places[free[0]], int(np.sign(ways[free[0], 0].round(6)))
            anchor = ("center", "left", "right")[side]
            write(axes, place[0] - side * half[0], place[1], name, anchor, size=8)
            centres, halves = np.vstack([centres, place]), np.vstack([halves, half])
            if free[0] >= len(_TURNS):
                axes.plot(*np.c_[point, touching[free[0]]], color=MUTED, linewidth=0.5)


def evidence(partition: Partition) -> Any:
    """The criterion for each number of clusters that was tried."""
    assert partition.evidence is not None
    tried = partition.evidence
    chosen = tried[tried["chosen"] if "chosen" in tried else tried["k"] == partition.k]
    with canvas(270, 140, (56, 36, 52 if "excess" in tried else 14, 14)) as axes:
        axes.plot(tried["k"], tried["criterion"], ".-", color=COLOURS[0], linewidth=1)
        axes.plot(chosen["k"], chosen["criterion"], "o", color=INK, fillstyle="none", markersize=11)
        axes.margins(0.06, 0.1)
        _label(axes, "Number of clusters (ring: chosen)", "Criterion (lower is better)")
        if "excess" in tried:
            second = axes.twinx()
            second.plot(tried["k"], tried["excess"], "--", color=COLOURS[1], linewidth=1)
            second.yaxis.set_major_locator(MaxNLocator(4))
            second.spines["right"].set_visible(True)
            write(axes, 1.16, 0.5, "Excess (dashed)", transform=axes.transAxes, rotation=90)
    return axes.figure


def convergence(estimate: Estimate | Imputation) -> Any:
    """Each chain's draws of the correlation that was slowest to settle."""
    pair = " and ".join(labels(estimate.diagnostics["trace_pair"], 18))
    styles = cycle(zip(COLOURS, ("-", "--", ":", "-."), strict=False))
    with canvas(270, 140, (56, 36, 14, 22), [pair]) as axes:
        for chain, (colour, style) in zip(estimate.diagnostics["trace"], styles, strict=False):
            axes.plot(chain, color=colour, linestyle=style, linewidth=0.8)
        write(axes, 0.45, 1.08, pair, transform=axes.transAxes, size=8)
        _label(axes, "Draw (one line for each chain)", "Correlation")
    return axes.figure


def _label(axes: Axes, across: str, up: str) -> None:
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(4))
    axes.yaxis.set_major_formatter(lambda y, _: f"{y:.4g}".replace("-", "\N{MINUS SIGN}"))
    write(axes, 0.5, -0.19, across, transform=axes.transAxes)
    write(axes, -0.175, 0.5, up, transform=axes.transAxes, rotation=90)


def dendrogram(partition: Partition) -> Any:
    """The tree in which variables join, the most alike first."""
    assert partition.linkage is not None
    p, joins = len(partition.names), partition.linkage[:, :2].astype(int)
    leaves, waiting = [], [2 * p - 2]
    while waiting:
        node = waiting.pop()
        leaves += [node] if node < p else []
        waiting += [] if node < p else [*joins[node - p][::-1]]
    x, y = np.r_[np.zeros(p), partition.linkage[:, 2]], np.r_[np.argsort(leaves), np.zeros(p - 1)]
    for node, pair in enumerate(joins, p):
        y[node] = y[pair].mean()
    a, b, top, gap = *joins.T, x[p:], np.full(p - 1, np.nan)
    names = labels(partition.names, 26) if p <= NAMED else []
    names = [f"{n} ({k or 'none'})" for n, k in zip(names, partition.assignment, strict=False)]
    margin = 9 * max(map(ems, names), default=0) + 10
    with canvas(220, 12 * p if names else 480, (margin, 36, 14, 4), names) as axes:
        path = np.c_[x[a], top, top, x[b], gap], np.c_[y[a], y[a], y[b], y[b], gap]
        axes.plot(path[0].ravel(), path[1].ravel(), color=COLOURS[0], linewidth=1 if names else 0.4)
        for j, name in enumerate(names):
            write(axes, -0.02, y[j], name, "right", transform=axes.get_yaxis_transform())
        axes.set(xlim=(0, 1.03 * x.max() or 1), ylim=(p - 0.3, -0.7), yticks=[])
        axes.set_xlabel("Dissimilarity at which they join")
        axes.xaxis.set_major_locator(MaxNLocator(4))
        axes.spines["left"].set_visible(False)
    return axes.figure
