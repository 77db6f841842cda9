"""A matplotlib figure that needs no pyplot, and on which users' text stays text."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import StringIO
from os.path import exists
from typing import Any

from matplotlib import font_manager, rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

INK, MUTED, FAINT = "#1d2733", "#5a6675", "#dde2e8"
COLOURS = ("#1f63a8", "#b8480f", "#1b7a5a", "#8a4a9e", "#8a6d00", "#b0305c", "#137587")
"""Dark enough to carry white text. No picture depends on telling them apart."""

_STYLE: dict[Any, Any] = {
    "font.size": 9,
    "text.color": INK,
    "text.parse_math": False,
    "text.usetex": False,
    "axes.edgecolor": MUTED,
    "axes.grid": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
}


class Picture(Figure):
    """A Figure that shows itself in Jupyter, and keeps text as text in SVG files."""

    def savefig(self, *args: Any, **options: Any) -> None:
        with rc_context({"svg.fonttype": "none", "svg.hashsalt": "halfseen"}), _any_glyph():
            super().savefig(*args, **{"dpi": 200, **options})

    def draw(self, renderer: Any) -> None:
        with _any_glyph():
            super().draw(renderer)

    def _repr_svg_(self) -> str:
        text, no_metadata = StringIO(), dict.fromkeys(("Creator", "Date", "Format", "Type"))
        self.savefig(text, format="svg", metadata=no_metadata)
        return text.getvalue()


@contextmanager
def _any_glyph() -> Iterator[None]:
    """A letter that no installed font has is still right in an SVG, whose viewer draws it."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        yield


@contextmanager
def canvas(
    width: float,
    height: float,
    margins: tuple[float, float, float, float],
    texts: Iterable[str] = (),
) -> Iterator[Axes]:
    """Yield axes of this size with (left, bottom, right, top) margins around them, all in points.

    The fonts are chosen to cover `texts`.
    """
    left, bottom, right, top = margins
    across, up = left + width + right, bottom + height + top
    with rc_context(_STYLE | {"font.family": _families(frozenset("".join(texts)))}):
        figure = Picture((across / 72, up / 72))
        yield figure.add_axes((left / across, bottom / up, width / across, height / up))


@lru_cache(maxsize=16)
def _families(letters: frozenset[str]) -> list[str]:
    """The usual font, then an installed one for each letter that it lacks."""
    families, lacking = ["sans-serif"], {ord(c) for c in letters if not c.isascii()}
    if lacking:
        usual = font_manager.findfont(font_manager.FontProperties(family=families))
        lacking -= font_manager.get_font(usual).get_charmap().keys()
    fonts = font_manager.fontManager.ttflist if lacking else []
    files = {f.name: f.fname for f in fonts if (f.style, f.weight) == ("normal", 400)}
    for name in sorted(files, key=lambda name: ("Sans" not in name, name)):
        if lacking and not name.startswith("Last Resort") and exists(files[name]):
            covered = set(filter(font_manager.get_font(files[name]).get_char_index, lacking))
            families += [name] if covered else []
            lacking -= covered
    return families


def write(axes: Axes, x: float, y: float, text: str, ha: str = "center", **style: Any) -> None:
    """Write text centred on the height `y`. Ticks would cost several times as much to draw."""
    axes.text(x, y, text, ha=ha, va="center_baseline", rotation_mode="anchor", **style)
