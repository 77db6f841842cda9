"""A metric's means and 95% intervals: the last numeric condition across, the others in panels."""

from itertools import cycle
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd

from halfseen._report.canvas import COLOURS, FAINT, INK, canvas
from halfseen._studies.conditions import as_text, varying

_WIDTH, _HEIGHT, _GAP, _LINE = 240, 135, 16, 13  # points
_MARKERS = "osD^vPX<>*h"


def draw(summary: pd.DataFrame, metric: str) -> Any:
    rows = summary[summary["metric"] == metric]
    varied = varying(rows)
    across = ([None, *varied, *rows[varied].dropna(axis=1).select_dtypes("number")])[-1]
    facets = [name for name in varied if name != across]
    panels = list(rows.groupby(_titles(rows, facets), sort=False))
    methods = list(rows["method"].unique())
    columns = len(set(_titles(rows, facets[1:] or facets)))
    columns = columns if columns <= 4 else 3
    down = -(-len(panels) // columns)
    width = _WIDTH if columns > 1 else 1.5 * _WIDTH
    legend = 50 + 6 * max(map(len, methods))
    texts = [metric, *methods, *varied, *map(str, rows[varied].to_numpy().ravel())]
    size = (columns * (width + _GAP), max(down * (_HEIGHT + 5 * _LINE), len(methods) * 15))
    with canvas(*size, (55, 5, legend, 26), texts) as whole:
        whole.set_axis_off()
        whole.set_title(f"{metric}: mean and 95% interval", loc="left", fontweight="bold")
        first = None
        for i, (title, panel) in enumerate(panels):
            x, y = i % columns * (width + _GAP), size[1] - (i // columns + 1) * size[1] / down
            box = np.array([x, y + 3 * _LINE, width, size[1] / down - 5 * _LINE]) / np.tile(size, 2)
            axes = whole.figure.add_axes(_within(whole, box), sharey=first)
            first = first or axes
            axes.set_title(fill(title, 50), fontsize=9, pad=3)
            axes.tick_params(labelleft=i % columns == 0)
            marks = _panel(axes, panel, across, methods)
        whole.legend(marks, methods, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
        return whole.figure


def _within(axes: Any, box: np.ndarray) -> Any:
    left, bottom, width, height = axes.get_position().bounds
    return box * [width, height, width, height] + [left, bottom, 0, 0]


def _titles(rows: pd.DataFrame, names: list[str]) -> np.ndarray:
    def title(values: Any) -> str:
        pairs = zip(names, map(as_text, values), strict=True)
        return ", ".join(f"{name} = {value}" for name, value in pairs if value)

    return np.array([title(values) for values in rows[names].to_numpy(object)])


def _panel(axes: Any, rows: pd.DataFrame, across: str | None, methods: list[str]) -> list[Any]:
    """Draw each method a little to the side of the last, and return their marks."""
    places, labels = pd.factorize(rows[across].map(as_text) if across else rows["metric"])
    joined = across is not None and pd.api.types.is_numeric_dtype(rows[across])
    shifts = (np.arange(len(methods)) - (len(methods) - 1) / 2) * 0.7 / max(len(methods), 5)
    marks = []
    looks = zip(methods, shifts, cycle((*COLOURS, INK)), cycle(_MARKERS))
    for method, shift, colour, marker in looks:
        own = (rows["method"] == method).to_numpy()
        x, (mean, low, high) = places[own] + shift, rows[["mean", "low", "high"]].to_numpy()[own].T
        axes.vlines(x, low, high, color=colour, linewidth=1)
        marks += axes.plot(x, mean, marker=marker, ms=4, color=colour, lw=0.5 if joined else 0)
    axes.set_xticks(range(len(labels)), [fill(t, 50 // len(labels) + 4) for t in labels])
    axes.set_xlim(-0.5, len(labels) - 0.5)
    axes.set_xlabel(across, labelpad=1)
    axes.grid(axis="y", color=FAINT, linewidth=0.6)
    axes.set_axisbelow(True)
    return marks
