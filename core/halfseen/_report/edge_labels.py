"""Labels on the edges of a graph that is laid out.

Graphviz puts a label beside its line, where in a bundle it could belong to any of them.
"""

from typing import Any

import numpy as np

_SAMPLES = 32
_MIDDLE = np.arange(_SAMPLES // 4, 3 * _SAMPLES // 4)
_BADGE = (
    '<<table style="rounded" bgcolor="white" cellborder="0" cellpadding="0" cellspacing="0">'
    '<tr><td width="{:.0f}">{}</td></tr></table>>'
)


def place(picture: Any, texts: dict[Any, str]) -> None:
    """Write each edge's text on its line, clear of nodes and other texts, and then of lines."""
    lines = np.array([_along(edge.attr["pos"]) for edge in texts])
    nodes = [node.attr for node in picture.nodes()]
    centres = np.array([node["pos"].split(",") for node in nodes], dtype=float)
    halves = 36 * np.array([(node["width"], node["height"]) for node in nodes], dtype=float)
    for number, (edge, text) in enumerate(texts.items()):
        if not text:
            continue
        places, half = lines[number, _MIDDLE], np.array([3 * len(text) + 3.5, 7.5])
        others = np.delete(lines, number, axis=0).reshape(-1, 2)
        score = 10 * _room(places, centres, halves + half) + _room(places, others, half)
        best = places[np.argmax(score - 0.01 * np.abs(_MIDDLE - _MIDDLE.mean()))]
        centres, halves = np.vstack([centres, best]), np.vstack([halves, half])
        edge.attr.update(label=_BADGE.format(2 * half[0] - 1, text), lp=f"{best[0]},{best[1]}")


def _room(places: np.ndarray, centres: np.ndarray, halves: np.ndarray) -> np.ndarray:
    """How far each place is outside the nearest of some boxes, up to what is enough."""
    across, up = (np.abs(places[:, k, None] - centres[:, k]) - halves[..., k] for k in (0, 1))
    return np.maximum(across, up).min(axis=1, initial=3)


def _along(spline: str) -> np.ndarray:
    """Evenly spaced points on an edge's `pos`: cubic pieces, after the tips of its arrows."""
    knots = np.array([p.split(",") for p in spline.split() if p[0] not in "se"], dtype=float)
    piece, t = np.divmod(np.linspace(0, len(knots) // 3, 100, endpoint=False), 1)
    a, b, c, d = (knots[3 * piece.astype(int) + k].T for k in range(4))
    curve = (1 - t) ** 3 * a + 3 * (1 - t) * t * ((1 - t) * b + t * c) + t**3 * d
    length = np.r_[0, np.hypot(*np.diff(curve)).cumsum()]
    even = np.linspace(0, length[-1], _SAMPLES)
    return np.transpose([np.interp(even, length, axis) for axis in curve]).round(1)
