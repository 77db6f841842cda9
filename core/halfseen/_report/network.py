"""The causal graph, laid out by Graphviz.

Nothing depends on colour: an edge's label has its sign, its width is its strength, its ends say
what is known of its direction, and dashes mean that a second search did not find it.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape
from itertools import pairwise
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from pygraphviz import AGraph

from halfseen._causal.edges import ENDS
from halfseen._errors import HalfseenError, unknown
from halfseen._report.words import DRAWN, ems, labels, ranked_edges, some, strength, unjoined
from halfseen._results.graph import Graph
from halfseen.graphs import ARROW, CIRCLE, TAIL

_SHAPES = {TAIL: "none", ARROW: "normal", CIRCLE: "odot"}
_COLOURS = {"+": "#1f63a8", "\N{MINUS SIGN}": "#b8480f"}
_BADGE = (
    '<<table style="rounded" bgcolor="white" cellborder="0" cellpadding="0" cellspacing="0">'
    '<tr><td width="12">{}</td></tr></table>>'
)
_LABELLED, _SAMPLES = 45, 32
_GREY, _FONT = "#5a6675", "Helvetica"


def network(
    graph: Graph, *, around: str | Sequence[str] = (), most: int = DRAWN, key: bool = True
) -> Any:
    """Lay out the `most` strongest edges; with `around`, of those that touch these variables.

    `key` adds a caption that explains the marks and names the variables without an edge.
    """
    if not isinstance(most, int) or most < 1:
        raise HalfseenError(f"most cannot be {most!r}: give a number of edges, 1 or more.")
    edges, centres = ranked_edges(graph), [around] if isinstance(around, str) else list(around)
    for name in (name for name in centres if name not in graph.names):
        raise unknown("variable", name, graph.names)
    if centres:
        edges = edges[edges["source"].isin(centres) | edges["target"].isin(centres)]
    drawn = edges.head(most)
    names = {*drawn["source"], *drawn["target"], *centres} or set(graph.names[:most])
    picture = AGraph(directed=True, strict=False, name="halfseen")
    picture.graph_attr.update(pad=0.1, fontname=_FONT, fontsize=11, fontcolor=_GREY, nslimit=8)
    picture.graph_attr.update(nodesep=0.18, ranksep=0.28 if len(drawn) <= _LABELLED else 0.55)
    nodes = _add_nodes(picture, graph, names)
    tiers = _add_tiers(picture, graph, nodes)
    signs = _add_edges(picture, drawn, nodes, _levels(tiers, drawn))
    picture.graph_attr.update({"newrank": "true"} if tiers else {"pack": 14, "packmode": "node"})
    if key:
        picture.graph_attr["label"] = _literal(_key(graph, edges, most, not centres))
    with muted():
        picture.layout("dot")
    _mark_signs(signs)
    return picture


def _literal(text: str) -> str:
    """A label in which Graphviz sees no markup, entity or escape sequence, only line ends."""
    return escape(text, quote=False).replace("\\", "\\\\").replace("\n", "\\n")


def _add_nodes(picture: AGraph, graph: Graph, names: set[str]) -> dict[str, str]:
    """Nodes are called v0, v1, ... by column, so that a user's text is only ever a label."""
    picture.node_attr.update(shape="box", style="rounded,filled", fillcolor="#f3f6f9", color=_GREY)
    picture.node_attr.update(fontname=_FONT, fontsize=13, height=0.34, margin="0.08,0.04")
    nodes = {name: f"v{j}" for j, name in enumerate(graph.names) if name in names}
    for node, label in zip(nodes.values(), labels(list(nodes), 54), strict=True):
        text = fill(label, 20)
        width = max(0.5, 11 * max(map(ems, text.split("\n"))) / 72 + 0.16)  # even with no fonts
        picture.add_node(node, label=_literal(text), id=node, width=round(width, 2))
    return nodes


def _add_tiers(picture: AGraph, graph: Graph, nodes: dict[str, str]) -> dict[str, int]:
    """Box each tier, and keep it above the next by way of an unseen node between the two."""
    tiers = {name: t for t, tier in enumerate(graph.knowledge.tiers, 1) for name in tier}
    tiers = {name: t for name, t in tiers.items() if name in nodes}
    boxes: dict[int, list[str]] = {}
    for name, t in tiers.items():
        boxes.setdefault(t, []).append(nodes[name])
    for t, box in boxes.items():
        style = {"style": "rounded", "color": "#b9c2cd", "labeljust": "l", "labelloc": "t"}
        picture.add_subgraph(box, f"cluster_{t}", label=f"Tier {t}", **style)
    for t, (upper, lower) in enumerate(pairwise(boxes.values())):
        picture.add_node(f"t{t}", shape="point", style="invis", width=0, height=0)
        ties = [(node, f"t{t}") for node in upper] + [(f"t{t}", node) for node in lower]
        picture.add_edges_from(ties, style="invis", weight=0)
    return tiers


def _levels(tiers: dict[str, int], edges: pd.DataFrame) -> dict[str, int]:
    """The tiers, with each variable that has none in the latest tier that leads to it."""
    levels, free = dict(tiers), edges[~edges["target"].isin(tiers)]
    pairs = list(zip(free["source"], free["target"], strict=True))
    while late := {b: levels[a] for a, b in pairs if levels.get(a, 0) > levels.get(b, 0)}:
        levels |= late
    return levels


def _add_edges(
    picture: AGraph, edges: pd.DataFrame, nodes: dict[str, str], levels: dict[str, int]
) -> dict[Any, str]:
    """Add the edges with their labels or, if they are too many for that, return their signs."""
    picture.edge_attr.update(fontname=_FONT, fontsize=11, dir="both", arrowsize=0.75)
    signs = {}
    for edge in edges.to_dict("records"):
        ends, text = (edge["source"], edge["target"]), strength(edge)
        marks, colour = ENDS[edge["type"]], _COLOURS.get(text[:1], _GREY)
        if levels.get(ends[0], 0) > levels.get(ends[1], 0):  # or it would upset the tiers
            ends, marks = ends[::-1], marks[::-1]
        pair = [nodes[end] for end in ends]
        picture.add_edge(
            *pair,
            arrowtail=_SHAPES[marks[0]],
            arrowhead=_SHAPES[marks[1]],
            label=f" {text}" if text and len(edges) <= _LABELLED else "",
            id="-".join(pair),
            color=colour,
            fontcolor=colour,
            penwidth=round(0.7 + 3.3 * abs(edge["partial"]), 2) if text else 1.2,
            style="solid" if edge.get("found_by_pc", True) else "dashed",
        )
        if len(edges) > _LABELLED:
            signs[picture.get_edge(*pair)] = text.rstrip("0123456789.")
    return signs


def _mark_signs(signs: dict[Any, str]) -> None:
    """Write each sign on its line, where that is furthest from other lines and signs."""
    lines = [_along(edge.attr["pos"]) for edge in signs]
    points = np.array(lines).ravel()
    owner, margin = np.repeat(np.arange(len(lines)), _SAMPLES), np.zeros(len(points))
    for number, (edge, sign) in enumerate(signs.items()):
        places = np.arange(_SAMPLES // 4, 3 * _SAMPLES // 4) + number * _SAMPLES
        room = (np.abs(points[places, None] - points) - margin)[:, owner != number].min(axis=1)
        best = places[np.argmax(np.minimum(room, 14) - 0.01 * np.abs(places - places.mean()))]
        margin[best] = 10
        if sign:
            edge.attr["label"] = _BADGE.format(sign)
            edge.attr["lp"] = f"{points[best].real:.1f},{points[best].imag:.1f}"


def _along(spline: str) -> np.ndarray:
    """Points, as complex numbers, along the cubic pieces of an edge's `pos`."""
    knots = np.array(
        [complex(*map(float, p.split(","))) for p in spline.split() if p[0] not in "se"]
    )
    piece, t = np.divmod(np.linspace(0, len(knots) // 3, _SAMPLES, endpoint=False), 1)
    a, b, c, d = (knots[3 * piece.astype(int) + k] for k in range(4))
    return (1 - t) ** 3 * a + 3 * (1 - t) * t * ((1 - t) * b + t * c) + t**3 * d


def _key(graph: Graph, edges: pd.DataFrame, most: int, whole: bool) -> str:
    types, alone = set(edges["type"]), unjoined(graph) if whole else []
    lines = {
        "Labels and widths: sign and strength, given the other causes.": bool(types),
        "No arrowhead: direction undecided.": "undirected" in types,
        "Circle: that end is undecided.": bool(types & {"partially-directed", "nondirected"}),
        "Two arrowheads: a hidden common cause.": "bidirected" in types and graph.kind == "pag",
        "Two arrowheads: the tests conflict.": "bidirected" in types and graph.kind != "pag",
        "Dashed: not found by the PC search.": not all(edges.get("found_by_pc", ())),
        f"The strongest {most:,} of {len(edges):,} edges.": len(edges) > most,
        f"No edge: {some(alone, 30)}.": bool(alone),
    }
    caption = fill(" ".join(line for line, applies in lines.items() if applies), 70)
    return f" \n{caption}"  # the space matters: Graphviz 14 crashes on a label's empty line


@contextmanager
def muted() -> Iterator[None]:
    """Graphviz's font library complains, from C, of system settings that are newer than it is."""
    kept = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
