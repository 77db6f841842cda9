"""Why an edge has its marks, in words.

The knowledge comes first. Where the search says that its arrows rest on colliders, the finished
graph shows which one, or which orientation rule, gives the mark. Otherwise no reason is made up.
"""

import numpy as np

from halfseen._inference.edges import by_name, parents
from halfseen._inference.marked_graph import MarkedGraph
from halfseen._inference.uncertainty import chance
from halfseen.graphs import ARROW, CIRCLE, TAIL


def direction(graph: MarkedGraph, i: int, j: int) -> str:
    """For the edge from source i to target j."""
    if graph.exogenous[i] and graph.exogenous[j]:
        return "Both are exogenous: they go together, but neither causes the other."
    if graph.estimate and graph.estimate.level_of([i, j])[0] is graph.estimate.between:
        return f"The relation is one between groups. {_with_odds(graph, i, j)}"
    return _with_odds(graph, i, j)


def _with_odds(graph: MarkedGraph, i: int, j: int) -> str:
    a, b, sure = graph.names[i], graph.names[j], graph.uncertainty
    if sure is None or graph.constraints.banned[j, i]:
        return _why(graph.best, i, j)
    forward, backward = chance(sure.direction[i, j]), chance(sure.direction[j, i])
    odds = f"The probability of {a} -> {b} is {forward}, and that of {b} -> {a} {backward}."
    best = graph.best.marks
    if graph.marks[i, j] == ARROW or ARROW not in (best[i, j], best[j, i]):
        return f"{_why(graph.best, i, j)} {odds}".strip()
    head = b if best[i, j] == ARROW else a
    return (
        f"Its direction is open: the best graph points it at {head}, but that is not sure. {odds}"
    )


def _why(graph: MarkedGraph, i: int, j: int) -> str:
    a, b = graph.names[i], graph.names[j]
    if graph.reasons.basis is None:
        known = graph.marks[i, j] == ARROW and _known(graph, i, j)
        return f"It points at {b} because {known}." if known else ""
    if graph.kind == "pag":
        return f"{_pag_end(graph, i, j)} {_pag_end(graph, j, i)}{_hidden(graph, i, j)}"
    if graph.marks[j, i] == ARROW:
        return (
            f"The tests conflict: some point the edge at {a} and others at {b}. A hidden common "
            "cause or a mistaken test can do that."
        )
    if graph.marks[i, j] == TAIL:
        return f"The data do not decide whether {a} causes {b} or {b} causes {a}."
    if not _known(graph, i, j) and graph.design.of_groups([a, b]).any():
        return f"It points at {b} in the graph of the groups."
    reason = _known(graph, i, j) or _collider(graph, i, j) or _forced(graph, i, j)
    return f"It points at {b} because {reason}."


def _apart(graph: MarkedGraph, j: int) -> np.ndarray:
    """The mask of variables that the data showed to have no edge with j."""
    apart: np.ndarray = (graph.marks[j] == 0) & ~graph.constraints.absent[j]
    apart[j] = False
    return apart


def _first(graph: MarkedGraph, chosen: np.ndarray) -> str | None:
    return next((graph.names[k] for k in by_name(graph, chosen)), None)


def _known(graph: MarkedGraph, i: int, j: int) -> str | None:
    a, b = graph.names[i], graph.names[j]
    if a in graph.design.lagged:
        return f"{a} is of the wave before"
    if graph.constraints.required[i, j]:
        return "the knowledge requires that"
    if (b, a) in graph.knowledge.forbidden:
        return f"the knowledge forbids {b} -> {a}"
    if graph.exogenous[i]:
        return f"{a} is taken as exogenous"
    if b in graph.knowledge.outcomes and a not in graph.knowledge.outcomes:
        return f"{b} is an outcome"
    return f"{a} is in an earlier tier than {b}" if graph.constraints.banned[j, i] else None


def _collider(graph: MarkedGraph, i: int, j: int) -> str | None:
    a, b, found = graph.names[i], graph.names[j], graph.separations
    reason = None
    for k in by_name(graph, (graph.marks[:, j] == ARROW) & _apart(graph, i)):
        c, separating = graph.names[k], None if found is None else found.of(i, k)
        if (a, b, c) in graph.forced or (c, b, a) in graph.forced:
            continue
        if separating is not None and j not in separating:
            return (
                f"{a} and {c} are both joined to {b}, yet are separated without holding {b} "
                f"fixed, which makes {b} their common effect"
            )
        if graph.kind != "pag":
            how = "the data fit" if graph.reasons.basis == "score" else "the tests agree"
            reason = reason or f"{how} best with {b} as a common effect of {a} and {c}"
    return reason


def _forced(graph: MarkedGraph, i: int, j: int) -> str:
    """Meek's rules, or else how the search settled a conflict."""
    a, b, marks = graph.names[i], graph.names[j], graph.marks
    if c := _first(graph, parents(graph, i) & _apart(graph, j)):
        return (
            f"{c} -> {a}, and the reverse would make {a} a common effect of {c} and {b}, which "
            "the search did not find"
        )
    if c := _first(graph, parents(graph, j) & (marks[i] == ARROW) & (marks[:, i] == TAIL)):
        return f"{a} -> {c} -> {b}, and the reverse would close a cycle"
    if (parents(graph, j) & _apart(graph, i)).any():
        return "surer evidence elsewhere forces it, although the tests here did not say so"
    if graph.kind == "cpdag":
        return "the reverse would force a cycle, or a common effect that the search did not find"
    return "of the marks on the edges around it"


def _pag_end(graph: MarkedGraph, i: int, j: int) -> str:
    """The mark at j's end."""
    a, b, marks = graph.names[i], graph.names[j], graph.marks
    if marks[i, j] == CIRCLE:
        return f"The circle at {b} leaves open whether {b} causes {a}."
    reason = "of the marks on the paths around it"
    if marks[i, j] == ARROW:
        if marks[j, i] == TAIL:
            reason = f"{a} causes {b}"
        reason = _known(graph, i, j) or _collider(graph, i, j) or reason
        return f"The arrowhead says that {b} is no cause of {a}, because {reason}."
    if graph.constraints.required[j, i]:
        reason = "the knowledge requires that"
    elif c := _first(graph, (marks[:, j] == ARROW) & _apart(graph, i)):
        reason = f"an edge from {c} points at {b}, and {b} is no common effect of {c} and {a}"
    return f"The tail says that {b} causes {a}, perhaps indirectly, because {reason}."


def _hidden(graph: MarkedGraph, i: int, j: int) -> str:
    ends = {graph.marks[i, j], graph.marks[j, i]}
    if ends == {ARROW}:
        return " So something that was not measured causes both."
    return " They may share a hidden cause." if CIRCLE in ends else ""
