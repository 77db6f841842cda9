"""The causal graph, laid out by Graphviz.

Nothing depends on colour: an edge's label has its sign, its width is its strength, its ends say
what is known of its direction, and dashes mean that the search has a doubt about it.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape
from itertools import pairwise
from textwrap import fill
from typing import Any

import pandas as pd
from pygraphviz import AGraph

from halfseen._base.errors import HalfseenError, refuse_unknown
from halfseen._inference.edges import ENDS
from halfseen._report.edge_labels import place
from halfseen._report.words import (
    DRAWN,
    doubted,
    ems,
    labels,
    ranked_edges,
    some,
    strength,
    unjoined,
)
from halfseen._results.exports import ARROWHEADS
from halfseen._results.graph import Graph

_COLOURS = {"+": "#1f63a8", "\N{MINUS SIGN}": "#b8480f"}
_WITH_FIGURES = 45  # edges; any more carry only their signs
Place = tuple[int, int, int]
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
    refuse_unknown("variable", centres, graph.names)
    if centres:
        edges = edges[edges["source"].isin(centres) | edges["target"].isin(centres)]
    drawn = edges.head(most)
    names = {*drawn["source"], *drawn["target"], *centres} or set(graph.names[:most])
    picture = AGraph(directed=True, strict=False, name="halfseen")
    picture.graph_attr.update(pad=0.1, fontname=_FONT, fontsize=11, fontcolor=_GREY, nslimit=8)
    roomy = len(drawn) <= _WITH_FIGURES
    picture.graph_attr.update(nodesep=0.4 if roomy else 0.18, ranksep=0.8 if roomy else 0.6)
    nodes = _add_nodes(picture, graph, names)
    tiers = {v: t for t, tier in enumerate(graph.knowledge.tiers, 1) for v in tier if v in nodes}
    badges = _add_edges(picture, drawn, nodes, _places(drawn, list(nodes), tiers))
    _add_tiers(picture, nodes, tiers)
    picture.graph_attr.update({"newrank": "true"} if tiers else {"pack": 14, "packmode": "node"})
    if key:
        picture.graph_attr["label"] = _literal(_key(graph, edges, most, not centres))
    with muted():
        picture.layout("dot")
    place(picture, badges)
    return picture


def _literal(text: str) -> str:
    """A label in which Graphviz sees no markup, entity or escape sequence, only line ends."""
    return escape(text, quote=False).replace("\\", "\\\\").replace("\n", "\\n")


def _add_nodes(picture: AGraph, graph: Graph, names: set[str]) -> dict[str, str]:
    """Nodes are called v0, v1, ... by column, so that a user's text is only ever a label."""
    picture.node_attr.update(shape="box", style="rounded,filled", fillcolor="#f3f6f9", color=_GREY)
    picture.node_attr.update(fontname=_FONT, fontsize=13, height=0.34, margin="0.08,0.04")
    nodes = {name: f"v{j}" for j, name in enumerate(graph.names) if name in names}
    for node, label in zip(nodes.values(), labels(list(nodes), 80), strict=True):
        text = fill(label, 24)
        width = max(0.5, 11 * max(map(ems, text.split("\n"))) / 72 + 0.16)  # even with no fonts
        picture.add_node(node, label=_literal(text), id=node, width=round(width, 2))
    return nodes


def _places(edges: pd.DataFrame, names: list[str], tiers: dict[str, int]) -> dict[str, Place]:
    """An order from top to bottom: by tier, then along the arrows.

    A variable in no tier goes with the latest one that leads to it.
    """
    places = {name: (tiers.get(name, 0), 0, j) for j, name in enumerate(names)}
    arrows = edges[edges["type"].isin(["directed", "partially-directed"])]
    pairs = list(zip(arrows["source"], arrows["target"], strict=True))
    for _ in names:  # enough for the longest path, and an end even if the arrows form a cycle
        for a, b in pairs:
            places[b] = max(places[b], (tiers.get(b, places[a][0]), places[a][1] + 1, places[b][2]))
    return places


def _add_tiers(picture: AGraph, nodes: dict[str, str], tiers: dict[str, int]) -> None:
    """Box each tier, and keep it above the next by way of an unseen node between the two."""
    boxes: dict[int, list[str]] = {}
    for name, t in tiers.items():
        boxes.setdefault(t, []).append(nodes[name])
    style = {"style": "rounded", "color": "#b9c2cd", "labeljust": "l", "labelloc": "t"}
    for t, box in boxes.items():
        picture.add_subgraph(box, f"cluster_{t}", label=f"Tier {t}", margin=16, **style)
    for t, (upper, lower) in enumerate(pairwise(boxes.values())):
        ties = [(v, f"t{t}") for v in upper if set(picture.successors(v)).isdisjoint(upper)]
        ties += [(f"t{t}", v) for v in lower if set(picture.predecessors(v)).isdisjoint(lower)]
        picture.add_node(f"t{t}", shape="point", style="invis", width=0, height=0)
        picture.add_edges_from(ties, style="invis")


def _add_edges(
    picture: AGraph, edges: pd.DataFrame, nodes: dict[str, str], places: dict[str, Place]
) -> dict[Any, str]:
    """Add the edges, and return the text that each is to carry."""
    picture.edge_attr.update(fontname=_FONT, fontsize=10, dir="both", arrowsize=0.75)
    badges = {}
    for edge in edges.to_dict("records"):
        ends, text = (edge["source"], edge["target"]), strength(edge)
        marks, colour = ENDS[edge["type"]], _COLOURS.get(text[:1], _GREY)
        if places[ends[0]] > places[ends[1]]:  # Graphviz puts an edge's start above its end
            ends, marks = ends[::-1], marks[::-1]
        pair = [nodes[end] for end in ends]
        picture.add_edge(
            *pair,
            arrowtail=ARROWHEADS[marks[0]],
            arrowhead=ARROWHEADS[marks[1]],
            id="-".join(pair),
            color=colour,
            fontcolor=colour,
            penwidth=round(0.7 + 2.8 * abs(edge["partial"]), 2) if text else 1.2,
            style="dashed" if edge["doubt"] else "solid",
        )
        sign = text.rstrip("0123456789.")
        badges[picture.get_edge(*pair)] = text if len(edges) <= _WITH_FIGURES else sign
    return badges


def _key(graph: Graph, edges: pd.DataFrame, most: int, whole: bool) -> str:
    types, alone = set(edges["type"]), unjoined(graph) if whole else []
    lines = {
        "Labels and widths: sign and strength, given the other causes.": bool(types),
        "No arrowhead: direction undecided.": "undirected" in types,
        "Circle: that end is undecided.": bool(types & {"partially-directed", "nondirected"}),
        "Two arrowheads: a hidden common cause.": "bidirected" in types and graph.kind == "pag",
        "Two arrowheads: the tests conflict.": "bidirected" in types and graph.kind != "pag",
        f"Dashed: {' or '.join(doubted(edges))}.": bool(doubted(edges)),
        f"The strongest {most:,} of {len(edges):,} edges.": len(edges) > most,
        f"No edge: {some(alone, 30)}.": bool(alone),
    }
    caption = "\n".join(fill(line, 70) for line, applies in lines.items() if applies)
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
