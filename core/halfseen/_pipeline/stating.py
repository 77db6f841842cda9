"""From the search's best graph to the one that is stated, which keeps only the sure arrows."""

from dataclasses import replace

import numpy as np

from halfseen._inference.uncertainty import SURE
from halfseen._results.graph import Graph
from halfseen.graphs import ARROW, TAIL


def stated(graph: Graph) -> Graph:
    graph = _with_exogenous_uncaused(graph)
    if (sure := graph.uncertainty) is None:
        return graph
    sure = replace(sure, probability=sure.probability.round(3), direction=sure.direction.round(3))
    doubtful = (graph.marks == ARROW) & (sure.direction < SURE) & ~graph.constraints.banned.T
    marks = np.where(doubtful, TAIL, graph.marks).astype(graph.marks.dtype)
    return replace(graph, marks=marks, best_marks=graph.marks, uncertainty=sure)


def _with_exogenous_uncaused(graph: Graph) -> Graph:
    """Two exogenous variables may go together, as age and sex do, but neither causes the other.
    Nor has one a hidden cause in common with its effects."""
    if not graph.exogenous.any():
        return graph
    among, marks, sure = np.outer(graph.exogenous, graph.exogenous), graph.marks, graph.uncertainty
    marks = np.where(among & (marks != 0), ARROW if graph.kind == "pag" else TAIL, marks)
    if sure is not None:
        hidden = sure.hidden & np.outer(~graph.exogenous, ~graph.exogenous)
        sure = replace(sure, direction=sure.direction * ~among, hidden=hidden)
    return replace(graph, marks=marks.astype(graph.marks.dtype), uncertainty=sure)
