"""A graph in the forms that other programs read. Each says what it `holds`."""

import re
from typing import Any

import numpy as np
import pandas as pd

from halfseen._base.errors import HalfseenError, listing
from halfseen._inference.edges import ENDS
from halfseen._inference.marked_graph import MarkedGraph
from halfseen.graphs import ARROW, CIRCLE, TAIL

ARROWHEADS = {TAIL: "none", ARROW: "normal", CIRCLE: "odot"}
_OPERATORS = dict(zip(ENDS, ("->", "--", "<->", "@->", "@-@"), strict=True))


def networkx(graph: MarkedGraph, edges: pd.DataFrame) -> Any:
    import networkx as nx

    result = nx.DiGraph(kind=graph.kind, holds=graph.holds)
    result.add_nodes_from(graph.names)
    for row in edges.to_dict("records"):
        source, target = row.pop("source"), row.pop("target")
        known = {key: value for key, value in row.items() if not pd.isna(value)}
        result.add_edges_from([(source, target, known)])
        if len(set(ENDS[row["type"]])) == 1:
            result.add_edges_from([(target, source, known)])
    return result


def graphml(graph: MarkedGraph, edges: pd.DataFrame) -> str:
    import networkx as nx

    _refuse_names(graph, r"[\x00-\x08\x0b\x0c\x0e-\x1f]", "GraphML")
    return "\n".join(nx.generate_graphml(networkx(graph, edges), named_key_ids=True)) + "\n"


def dot(graph: MarkedGraph, edges: pd.DataFrame) -> str:
    """Graphviz reads backslashes and HTML entities in a label, so both are escaped."""

    def quoted(text: str) -> str:
        return _quoted(text.replace("\\", "\\\\"))

    lines = [f"{quoted(name)} [label={quoted(name.replace('&', '&amp;'))}]" for name in graph.names]
    for edge in edges.itertuples():
        tail, head = (ARROWHEADS[mark] for mark in ENDS[edge.type])
        label = "" if np.isnan(edge.partial) else f', label="{edge.partial:.2f}"'
        lines.append(
            f"{quoted(edge.source)} -> {quoted(edge.target)} "
            f"[dir=both, arrowtail={tail}, arrowhead={head}{label}]"
        )
    return _block("digraph", graph, lines)


def dagitty(graph: MarkedGraph, edges: pd.DataFrame) -> str:
    _refuse_names(graph, r"[\x00-\x1f\x7f]|\\\Z", "dagitty")
    lines = [_quoted(name) for name in graph.names] + [
        f"{_quoted(edge.source)} {_OPERATORS[edge.type]} {_quoted(edge.target)}"
        for edge in edges.itertuples()
    ]
    decided = graph.kind == "cpdag" and (edges["type"] == "directed").all()
    return _block("pag" if graph.kind == "pag" else "dag" if decided else "pdag", graph, lines)


def pcalg(graph: MarkedGraph) -> pd.DataFrame:
    """In `amat.cpdag`, a -> b is a 1 at [b, a], and a conflict is a 2 on both sides."""
    conflicts = (graph.marks == ARROW) & (graph.marks.T == ARROW)
    coded = graph.marks if graph.kind == "pag" else graph.pdag.T + 2 * conflicts
    matrix = pd.DataFrame(coded.astype(int), index=list(graph.names), columns=list(graph.names))
    matrix.attrs["holds"] = graph.holds
    return matrix


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '\\"') + '"'


def _block(kind: str, graph: MarkedGraph, lines: list[str]) -> str:
    lines = [f'holds="{graph.holds}"', *lines]
    return "".join([kind, " {\n", *(f"  {line}\n" for line in lines), "}\n"])


def _refuse_names(graph: MarkedGraph, pattern: str, language: str) -> None:
    if names := [name for name in graph.names if re.search(pattern, name)]:
        raise HalfseenError(
            f"{language} cannot hold the name {listing(names)}. Rename the column without its "
            "control character or last backslash."
        )
