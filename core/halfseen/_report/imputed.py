"""Each column's imputed values beside its observed ones, their course, and what predicts its
gaps."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection

from halfseen._base.errors import refuse_unknown
from halfseen._data.column import Column
from halfseen._report.canvas import COLOURS, FAINT, MUTED, canvas, write
from halfseen._report.words import labels, short
from halfseen._results.imputation import Imputation

_ROW, _HIGH = 56, 32  # points: a row, and its drawings
_LEFT, _WIDE = (112, 300, 424), (170, 106, 170)  # of the three panels
_MOST, _BINS = 40, 24
_SEEN, _IMPUTED = "#b9c6d6", COLOURS[1]


def imputed(imputation: Imputation, *, columns: Sequence[str] | None = None) -> Any:
    """A row for each of the `columns`; by default the 40 with most gaps."""
    table, gaps = imputation.table, imputation.gaps
    names = [columns] if isinstance(columns, str) else [*(columns or gaps.index[:_MOST])]
    refuse_unknown("column with imputed values:", names, gaps.index)
    width, height = _LEFT[-1] + _WIDE[-1], _ROW * len(names) + 22
    texts = [str(text) for column in table.columns for text in (column.name, *column.levels)]
    bars, lines, guides = list[np.ndarray](), list[np.ndarray](), []
    with canvas(width, height, (4, 2, 4, 2), texts) as axes:
        axes.set(xlim=(0, width), ylim=(0, height))
        axes.set_axis_off()
        _headings(axes, height - 8)
        for k, (name, label) in enumerate(zip(names, labels(names, 20), strict=True)):
            base, j = height - 22 - _ROW * k - _HIGH - 4, table.names.index(name)
            missing = np.isnan(table.values[:, j])
            drawn = np.array([values[missing, j] for values in imputation.completed])
            seen = table.values[~missing, j]
            write(axes, 0, base + 22, label, "left")
            write(
                axes,
                0,
                base + 10,
                f"{gaps.at[name, 'imputed']:,} imputed",
                "left",
                size=7.5,
                color=MUTED,
            )
            own, outline = _shares(axes, base, table.columns[j], seen, drawn[~np.isnan(drawn)])
            bars += own
            lines += outline, _course(base, table.columns[j], seen, drawn)
            guides.append([(_LEFT[1], base + _HIGH / 2), (_LEFT[1] + _WIDE[1], base + _HIGH / 2)])
            _predictors(axes, base, gaps["predictors"][name])
        axes.add_collection(PolyCollection(bars, facecolors=_SEEN, linewidths=0))
        axes.add_collection(LineCollection(guides, colors=FAINT, linewidths=0.8))
        axes.add_collection(LineCollection(lines, colors=_IMPUTED, linewidths=1))
    return axes.figure


def _headings(axes: Axes, y: float) -> None:
    write(axes, _LEFT[0], y, "Observed (bars),", "left", color=MUTED, size=8)
    write(axes, _LEFT[0] + 72, y, "imputed (line)", "left", color=_IMPUTED, size=8)
    write(axes, _LEFT[1], y, "Mean, table by table", "left", color=MUTED, size=8)
    write(axes, _LEFT[2], y, "Gaps correlate with", "left", color=MUTED, size=8)


def _shares(
    axes: Axes, base: float, column: Column, seen: np.ndarray, drawn: np.ndarray
) -> tuple[list[np.ndarray], np.ndarray]:
    """The bars of the observed values and the outline of the imputed, as shares of each."""
    levels = np.unique(seen)
    if column.kind == "continuous" and len(levels) > _BINS:
        ends = np.quantile(np.r_[seen, drawn], [0.002, 0.998])
        step = np.ptp(ends) / _BINS
        step = np.ceil(step) if not (levels % 1).any() else step  # as many whole numbers in each
        cuts = ends[0] + (step or 1) * np.arange(1, np.ptp(ends) / (step or 1))
        texts = [f"{end:,.0f}" if abs(end) >= 100 else f"{end:.3g}" for end in ends]
    else:
        cuts = (levels[1:] + levels[:-1]) / 2
        named = column.levels or [f"{level:g}" for level in levels]
        texts = [short(named[0], 16), short(named[-1], 16)]
    counts = [
        np.bincount(cuts.searchsorted(v, "right"), None, len(cuts) + 1) for v in (seen, drawn)
    ]
    shares = np.array([own / own.sum() for own in counts])
    x, y = _LEFT[0] + np.linspace(0, _WIDE[0], len(cuts) + 2), base + _HIGH * shares / shares.max()
    write(axes, x[0], base - 7, texts[0], "left", size=7, color=MUTED)
    write(axes, x[-1], base - 7, texts[1], "right", size=7, color=MUTED)
    bars = [
        np.array([(a + 0.4, base), (a + 0.4, top), (b - 0.4, top), (b - 0.4, base)])
        for a, b, top in zip(x[:-1], x[1:], y[0], strict=True)
    ]
    return bars, np.c_[x.repeat(2)[1:-1], y[1].repeat(2)]


def _course(base: float, column: Column, seen: np.ndarray, drawn: np.ndarray) -> np.ndarray:
    """Of a nominal column, the share of its commonest level."""
    if column.kind == "nominal":
        drawn = np.where(np.isnan(drawn), drawn, drawn == np.bincount(seen.astype(int)).argmax())
    means = np.nansum(drawn, axis=1) / (~np.isnan(drawn)).sum(axis=1).clip(1)
    means -= means.mean()
    x = _LEFT[1] + np.linspace(0, _WIDE[1], len(means))
    return np.c_[x, base + _HIGH / 2 * (1 + 0.9 * means / (np.abs(means).max() or 1))]


def _predictors(axes: Axes, base: float, found: dict[str, float]) -> None:
    texts = [
        f"{r:+.2f}  {short(name, 28)}".replace("-", "\N{MINUS SIGN}", r < 0)
        for name, r in found.items()
    ]
    for k, text in enumerate(texts or ["nothing beyond chance"]):
        write(
            axes,
            _LEFT[2],
            base + _HIGH - 5 - 11 * k,
            text,
            "left",
            size=8,
            **({} if found else {"color": MUTED}),
        )
