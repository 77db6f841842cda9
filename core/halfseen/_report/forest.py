"""An effect's contrasts as a forest plot, with a panel for each scale."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from halfseen._inference.regressors import PER_UNIT
from halfseen._report.canvas import COLOURS, MUTED, canvas, write
from halfseen._report.effect_words import interval
from halfseen._report.words import ems, short, some
from halfseen._results.adjusted_effect import AdjustedEffect

_ROW, _ABOVE, _BELOW, _WIDTH = 18, 22, 24, 220  # points
_MOST_ROWS = 24  # in a panel
Rows = list[dict[Any, Any]]


def forest(effect: AdjustedEffect) -> Any:
    """A last panel has the main contrast under each adjustment, if there are several."""
    panels: dict[str, Rows] = {}
    for row in effect.contrasts.to_dict("records"):
        slope = row["contrast"].startswith(PER_UNIT)  # its size has no bearing on the others'
        panels.setdefault("slope: " * slope + row["scale"], []).append(row)
    panels = {heading: panel[:_MOST_ROWS] for heading, panel in panels.items()}
    if len(effect.table) > 1:
        panels["the first contrast, by what is adjusted for"] = [
            row
            | {"estimate": row["effect"], "contrast": some(row["adjustment"], 4) or "nothing"}
            | {"scale": effect.contrasts["scale"][0]}
            for row in effect.table.to_dict("records")
        ]
    rows = [row for panel in panels.values() for row in panel]
    names = [short(row["contrast"], 56) for row in rows]
    left, right = (9 * max(map(ems, texts)) + 14 for texts in (names, map(interval, rows)))
    title = f"The effect of {short(effect.cause)} on {short(effect.outcome)}, with 95% intervals"
    top = height = _ROW * len(rows) + (_ABOVE + _BELOW) * len(panels)
    with canvas(_WIDTH, height, (left, 2, right, 20), [title, *names]) as frame:
        frame.set(xlim=(0, _WIDTH), ylim=(0, height))
        frame.set_axis_off()
        write(frame, 4 - left, height + 8, title, ha="left", weight="bold")
        for heading, panel in panels.items():
            write(frame, 4 - left, top - _ABOVE / 2, heading.capitalize(), ha="left", color=MUTED)
            top -= _ABOVE + _ROW * len(panel)
            box = (0, top / height, 1, _ROW * len(panel) / height)
            _draw(frame.inset_axes(box), panel, panel[0]["scale"].endswith("ratio"))
            for k, row in enumerate(panel[::-1]):
                write(frame, -8, top + _ROW * (k + 0.5), short(row["contrast"], 56), ha="right")
                write(frame, _WIDTH + 8, top + _ROW * (k + 0.5), interval(row), ha="left")
            top -= _BELOW
    return frame.figure


def _draw(axes: Axes, rows: Rows, ratios: bool) -> None:
    estimate, lower, upper = ([row[k] for row in rows] for k in ("estimate", "lower", "upper"))
    places = np.arange(len(rows))
    if ratios:
        axes.set_xscale("log")
        wide = max(*upper, 1) / min(*lower, 1) > 8
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 3)) if wide else MaxNLocator(4))
        axes.xaxis.set_minor_locator(NullLocator())
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    else:
        axes.xaxis.set_major_locator(MaxNLocator(4))
    axes.plot([int(ratios)] * 2, [-0.5, len(rows) - 0.5], color=MUTED, linewidth=0.8, dashes=(3, 2))
    axes.hlines(places, lower, upper, color=COLOURS[0], linewidth=1.6)
    axes.scatter(estimate, places, s=26, marker="s", color=COLOURS[0], zorder=3)
    axes.set(ylim=(len(rows) - 0.5, -0.5), yticks=[])
    axes.spines["left"].set_visible(False)
