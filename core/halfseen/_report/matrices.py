"""Pictures of matrices: correlations, rows in common, and patterns of gaps."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from halfseen._base.names import places
from halfseen._data.blocks import Blocks
from halfseen._data.estimate import Estimate
from halfseen._data.profile import Profile
from halfseen._report.canvas import COLOURS, FAINT, INK, MUTED, canvas, write
from halfseen._report.words import NAMED, ems, labels, members, percent
from halfseen._results.partition import Partition
from halfseen.linalg import square

_PIXELS, _PATTERNS, _GAPPY = 500, 12, 40


def heat_map(estimate: Estimate, partition: Partition | None = None) -> Any:
    """The correlations, in the order of the clusters if there are any."""
    groups = members(partition) if partition else {0: list(estimate.names)}
    owned = {k: estimate.blocks.columns(places(groups[k], estimate.names)) for k in groups}
    order = np.concatenate(list(owned.values()))
    unknown = square(estimate.untestable, estimate.blocks.owners[order])
    values = np.where(unknown, np.nan, square(estimate.correlations, order))
    names = [estimate.labels[c] for c in order]
    if len(names) <= NAMED:
        axes = _matrix(values, names, "RdBu", (-1, 1), "Correlation")
        _strokes(axes, values < -0.1, (0.22, 0), np.abs(values) > 0.55)
    else:
        axes = _matrix(np.abs(values), names, "Blues", (0, 1), "Correlation, without its sign")
    start = 0
    for k, columns in owned.items():
        if k:
            _frame(axes, start, len(columns), str(k), len(names))
        start += len(columns)
    return axes.figure


def overlap(profile: Profile) -> Any:
    """For each pair of variables, the number of rows that have both."""
    counts = np.where(profile.overlap > 0, profile.overlap, np.nan)
    names = [column.name for column in profile.columns]
    return _matrix(counts, names, "Blues", (0, profile.n), "Rows with both").figure


def effective_n(estimate: Estimate) -> Any:
    """For each pair of variables, its effective sample size."""
    sizes = np.where(estimate.untestable, np.nan, estimate.sizes)
    np.fill_diagonal(sizes, estimate.n)
    return _matrix(sizes, estimate.names, "Blues", (0, estimate.n), "Effective n").figure


def _matrix(
    values: np.ndarray, names: Sequence[str], palette: str, limits: tuple[int, int], title: str
) -> Axes:
    """One image with a colour scale above it, in units of cells. NaN is crossed out."""
    q = len(names)
    shown = labels(names, 26) if q <= NAMED else []
    cell = float(np.clip(240 / q, 9, 26)) if shown else 480 / q
    size, point = min(9, cell - 1.5), 1 / cell
    margin = size * max(map(ems, shown), default=0) + 8
    right = max(22, 170 - q * cell)
    colours = colormaps[palette].resampled(41).with_extremes(bad="white")
    with canvas(q * cell, q * cell, (margin, margin, right, 46), shown) as axes:
        image: dict[str, Any] = {"interpolation": "none", "aspect": "auto", "clip_on": False}
        scaled = (_pooled(values) - limits[0]) / (limits[1] - limits[0])
        axes.imshow(colours(scaled, bytes=True), extent=(0, q, q, 0), **image)
        scale = colours(np.arange(41)[None], bytes=True)
        axes.imshow(scale, extent=(0, 140 * point, -20 * point, -28 * point), **image)
        write(axes, 0, -37 * point, title, "left")
        for x, value, side in ((0, limits[0], "left"), (140, limits[1], "right")):
            text = f"{value:,}".replace("-", "\N{MINUS SIGN}")
            write(axes, x * point, -13 * point, text, side, size=8, color=MUTED)
        for j, name in enumerate(shown):
            write(axes, -4 * point, j + 0.5, name, "right", size=size)
            write(axes, j + 0.5, q + 4 * point, name, "right", size=size, rotation=90)
        axes.set(xlim=(0, q), ylim=(q, 0))
        axes.set_axis_off()
    for slope in (0.25, -0.25) if shown else ():
        _strokes(axes, np.isnan(values), (0.25, slope), np.zeros_like(values, bool))
    return axes


def _pooled(values: np.ndarray) -> np.ndarray:
    """Means over squares of cells, where there are more cells than a screen has pixels."""
    if len(values) <= _PIXELS:
        return values
    pixels = Blocks(np.linspace(0, len(values), _PIXELS + 1).astype(int))
    return pixels.sums(np.nan_to_num(values)) / np.outer(pixels.widths, pixels.widths)


def _strokes(axes: Axes, cells: np.ndarray, reach: tuple[float, float], dark: np.ndarray) -> None:
    """A short line through each of `cells`: one broken line for dark cells, and one for pale."""
    ends = np.array([-1, 1, np.nan])
    for chosen, colour in ((cells & ~dark, INK), (cells & dark, "white")):
        y, x = np.argwhere(chosen).T[..., None] + 0.5
        if len(x):
            path = (x + reach[0] * ends).ravel(), (y + reach[1] * ends).ravel()
            axes.plot(*path, color=colour, linewidth=0.7)


def _frame(axes: Axes, start: int, size: int, name: str, q: int) -> None:
    """Outline a cluster on the diagonal, and number it at the right if there is room."""
    corners = start + size * np.array([[0, 1, 1, 0, 0], [0, 0, 1, 1, 0]])
    axes.plot(*corners, color=INK, linewidth=1.1 if q <= NAMED else 0.5, clip_on=False)
    if q <= NAMED or size > q / 50:
        write(axes, q, start + size / 2, f"\N{NO-BREAK SPACE}{name}", "left", size=8)


def missingness(profile: Profile) -> Any:
    """The variables with most gaps: their share missing, and the commonest patterns of gaps."""
    order = np.argsort(np.negative(profile.missing), kind="stable")[:_GAPPY]
    order = order[: np.count_nonzero(profile.missing) or _GAPPY]
    names, shares = [profile.columns[j].name for j in order], np.take(profile.missing, order)
    patterns, shown = profile.patterns[:_PATTERNS], labels(names, 26)
    gone = np.array([[name in gaps for gaps, _ in patterns] for name in names])
    rows, bars = len(names), len(patterns) + 1
    margins = (max(9 * max(map(ems, shown)), 30) + 8, 6, 4, 14 + 9 * ems(f"{profile.n:,}"))
    with canvas(14 * (bars + 8), 14 * rows, margins, shown) as axes:
        cells = [_box(x + 0.06, y + 0.06, 0.88, 0.88) for y, x in np.ndindex(gone.shape)]
        cells += [_box(bars, y + 0.2, 5.5 * share, 0.6) for y, share in enumerate(shares)]
        fills = [*np.where(gone.ravel(), INK, FAINT), *[COLOURS[0]] * rows]
        axes.add_collection(PolyCollection(cells, facecolors=fills, linewidths=0))
        for y, (name, share) in enumerate(zip(shown, shares, strict=True)):
            write(axes, -0.3, y + 0.5, name, "right")
            write(axes, bars + 5.5 * share + 0.25, y + 0.5, percent(share), "left", size=8)
        for x, (_, many) in enumerate(patterns):
            write(axes, x + 0.5, -0.3, f"{many:,}", "left", rotation=90, size=8)
        write(axes, -0.3, -0.7, "Rows", "right", color=MUTED)
        write(axes, bars, -0.7, "Share missing", "left", color=MUTED)
        axes.set(xlim=(0, bars + 8), ylim=(rows, 0))
        axes.set_axis_off()
    return axes.figure


def _box(x: float, y: float, width: float, height: float) -> list[tuple[float, float]]:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
